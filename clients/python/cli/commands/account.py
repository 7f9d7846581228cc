"""`rapsheet account`: moves a player between devices, and keeps their account safe."""

import shlex
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from rapsheet.client import AsyncClient, Unauthenticated
from rapsheet.client.cli import session
from rapsheet.client.cli.guests import say
from rapsheet.client.cli.options import LanguageOption
from rapsheet.client.locales import text
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.support.terminal import fail, worded

YesOption = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]
Work = Callable[[AsyncClient, session.Login], Awaitable[None]]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Move to another device, and keep your account.")
    group.command("transfer-code")(_on_own_account(_transfer_code))
    group.command("recovery-code")(_on_own_account(_recovery_code))
    group.command()(redeem)
    group.command("sign-out")(_on_own_account(_sign_out))
    group.command()(_on_own_account(_link))
    app.add_typer(group, name="account")


def _on_own_account(work: Work) -> Callable[..., None]:
    """A command for a player who exists already."""

    def command(
        name: session.NameOption = session.DEFAULT_NAME,
        server: session.ServerOption = DEFAULT_SERVER,
        tls: session.TlsOption = False,
        token: session.TokenOption = "",
        language: LanguageOption = "",
    ) -> None:
        login = session.Login(server, tls, name, token)

        async def as_player(client: AsyncClient) -> None:
            if not client.token:
                message = text(
                    "No guest {name} is saved for this server; give the --name that you play with.",
                    name=name,
                )
                raise Unauthenticated("TOKEN_REQUIRED", message)
            await work(client, login)

        session.run(login, as_player, create_guest=False)

    command.__name__, command.__doc__ = work.__name__.lstrip("_"), work.__doc__
    return command


async def _transfer_code(client: AsyncClient, _: session.Login) -> None:
    """Print a code that opens your account once, within ten minutes."""
    typer.echo((await client.create_transfer_code()).code)
    say(text("Enter it within ten minutes at the web table, or with `rapsheet account redeem`."))
    say(text("Never pass a code on: whoever has it can take your account."))


async def _recovery_code(client: AsyncClient, _: session.Login) -> None:
    """Print a code that opens your account until you replace it."""
    typer.echo((await client.create_recovery_code()).code)
    say(text("Keep it safe: it is not shown again. Any earlier recovery code has stopped working."))
    say(text("Never pass a code on: whoever has it can take your account."))


async def _sign_out(client: AsyncClient, login: session.Login) -> None:
    """Sign out every other device, and end all your codes."""
    await client.sign_out_everywhere()
    if login.token or not await login.saved_guest().keep(client):
        typer.echo(client.token)
        say(text("That is your new token. Keep it: the old one has stopped working."))
    say(text("Every other device is signed out. Your codes have ended, the recovery code too."))


async def _link(client: AsyncClient, _: session.Login) -> None:
    """Tie your guest to the site's sign-in. It asks for a token of that sign-in."""
    typed = typer.prompt(worded(text("Your sign-in's token")))
    linked = await client.link_identity(typed)
    say(text("Your sign-in now opens the account of {name}.", name=linked.display_name))


def _agrees(question: str) -> bool:
    answer, yes = typer.prompt(worded(question)).strip().lower(), worded(text("yes"))
    return answer in ("y", "yes", yes, yes[0])


def redeem(
    code: Annotated[
        str, typer.Argument(help="A code or its link. Without it, it asks: a shell keeps history.")
    ] = "",
    name: Annotated[
        str,
        typer.Option(envvar="RAPSHEET_NAME", help="The --name to keep it under. Default: its own."),
    ] = "",
    yes: YesOption = False,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    language: LanguageOption = "",
) -> None:
    """Open your account here, with a transfer or recovery code."""
    code = code or typer.prompt(worded(text("Your code")))

    async def work(client: AsyncClient) -> None:
        account = await client.redeem_code(code, preview=True)
        kept_as = name.strip() or account.display_name.strip()
        saved = session.Login(server, tls, kept_as, "").saved_guest()
        say(text("This code opens the account of {name}.", name=account.display_name))
        client.token = ""
        await saved.sign_in(client, create=False, joining=False)
        if client.token and (await client.get_player()).player_id != account.player_id:
            message = text(
                "Another guest is saved here as {name}, and would be lost. Give another --name.",
                name=kept_as,
            )
            fail(message)
        if not (yes or _agrees(text("Is that your own account? Type yes or no"))):
            fail(text("Nothing was changed."))
        await client.redeem_code(code)
        if not await saved.keep(client):
            typer.echo(client.token)
            fail(text("Give that token with --token."))
        say(text("Play with `rapsheet play --name {name}`.", name=shlex.quote(kept_as)))

    session.run(session.Login(server, tls, name, ""), work, create_guest=False)
