"""`yaniv export-site`"""

from pathlib import Path

from yaniv._cli.terminal import Failure, printable
from yaniv._site.folder import write_site
from yaniv._site.offline import offline_site


def run(folder: str, pyodide: str | None) -> None:
    if not folder:  # an unset variable in a script, which `Path` would read as this folder
        raise Failure("The folder's name is empty.")
    site = offline_site(pyodide)
    write_site(Path(folder), site)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"Wrote the offline app to {printable(folder)}: {len(site)} files, {megabytes:.1f} MB.")
    print("Put the folder on any HTTPS host, under any path.")
