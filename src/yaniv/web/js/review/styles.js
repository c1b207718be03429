/** Importing this waits for the stylesheet, so that no screen is drawn without it. */

await new Promise((onload, onerror) => {
  const link = { rel: "stylesheet", href: "css/review.css", onload, onerror };
  document.head.append(Object.assign(document.createElement("link"), link));
});

export {};
