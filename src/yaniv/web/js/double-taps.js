/** The second half of a double tap must not press whatever has just appeared under the finger. */

export const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;

export function guardAgainstDoubleTaps() {
  /** @type {{ button: Element | null, click: MouseEvent } | undefined} */
  let last;
  addEventListener(
    "click",
    (click) => {
      const isAgain =
        last?.button?.isConnected === false &&
        click.detail > 0 &&
        click.timeStamp - last.click.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(click.x - last.click.x, click.y - last.click.y) < FINGER_PX;
      if (isAgain) {
        click.preventDefault();
        click.stopPropagation();
      } else last = { button: /** @type {Element} */ (click.target).closest("button"), click };
    },
    true,
  );
}
