"""`evalrun site`: the dashboard."""

from pathlib import Path
from typing import Annotated

import typer

command = typer.Typer(help="Build or serve the dashboard.\n\nExample: evalrun site serve")


@command.command()
def build(
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new or empty folder, or a former build. [default: build/site]")
    ] = None,
    local_conversations: Annotated[
        bool,
        typer.Option("--local-conversations", help="Also put in this machine's conversations. Not for publishing."),
    ] = False,
) -> None:
    """Build the dashboard as static files, fit to publish.

    It holds only the conversations that the config publishes.

    Example: evalrun site build --out public
    """
    from evalrun.dashboard.build import build_site
    from evalrun.dashboard.folder import check_folder, write_folder
    from evalrun.project import find_project
    from evalrun.report.screen import warn
    from evalrun.wording import counted

    project = find_project()
    usual = project.root / "build" / "site"
    folder = out.expanduser() if out else usual
    check_folder(folder)
    site = build_site(project, warn, local=local_conversations)
    # Not in any other folder: that may be meant for a commit.
    ignore = {".gitignore": b"*\n"} if folder.resolve() == usual.resolve() else {}
    write_folder(folder, site.draw() | ignore)
    runs = len(site.contents.history.listings)
    print(f"Built the dashboard of {counted(runs, 'run')}: {folder / 'index.html'}")
    if not runs:
        print("No run is stored here yet. Make one with `evalrun run`, or fetch some with `evalrun results pull`.")
    if local_conversations:
        warn("this build holds local conversations. Build again without --local-conversations before you publish it.")
    elif site.lacks_conversations:
        print("It holds no local conversation, so it can be published. `evalrun site serve` shows those too.")


@command.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    open_browser: Annotated[bool, typer.Option("--open", help="Open it in the browser.")] = False,
) -> None:
    """Serve the dashboard to this machine alone, with its local conversations.

    Reload a page to see a new run. Ctrl-C stops it.

    Example: evalrun site serve --port 8080 --open
    """
    import contextlib
    import webbrowser

    from evalrun.dashboard.build import build_site
    from evalrun.dashboard.server import SiteServer
    from evalrun.git import git
    from evalrun.project import find_project
    from evalrun.report.screen import warn

    project = find_project()
    with SiteServer(
        port,
        build=lambda: build_site(project, warn, local=True, every_run=True).files,
        version=lambda: git(project.root, "for-each-ref"),
    ) as server:
        print(f"Serving the dashboard at {server.url} (Ctrl-C stops it)", flush=True)
        if open_browser:
            webbrowser.open(server.url)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
