"""Putting an evening together from the command line: screen, sound, recogniser and saved state."""

import argparse
import contextlib
import sys
from pathlib import Path
from typing import Any

from host.channels.inbox import Inbox
from host.channels.piped import PipedLines, standard_input
from host.channels.protocol import Channel
from host.channels.typed import TypedChannel
from host.context import Context, Sharing
from host.conversation.conversation import Conversation
from host.display.awake import kept_awake
from host.display.board import Board
from host.display.outputs import JsonLines, Output, PlainLines
from host.errors import BadInput
from host.evening import resumption
from host.evening.evening import Evening
from host.evening.resumption import Resumption
from host.games.registry import GAMES
from host.lines import counted
from host.players.entry_form import EntryForm
from host.players.names import seat_from_flag
from host.players.roster import Roster
from host.saving.folder import home_folder, sole_use
from host.saving.journal import SavedGame
from host.saving.settings import Settings


def play(flags: argparse.Namespace) -> None:
    """Everything that can be refused is checked before a model is fetched or a word is said."""
    board, inbox, roster, folder = Board(), Inbox(), Roster(), home_folder()
    game = GAMES.get(flags.command)
    seat_from_flag(roster, flags.players or "")
    fewest = min(each.RULES[0].FEWEST_PLAYERS for each in ([game] if game else GAMES.values()))
    if flags.players is not None and len(roster.names) < fewest:
        least = counted(fewest, "player")
        raise BadInput(f"--players: name at least {least}, in seating order, such as --players Ann,Bob,Cy")
    options = game.read_flags(flags, roster.names) if game and roster.names else None
    if options is None:
        for each in GAMES.values():
            each.read_flags(flags, roster.names)
    with sole_use(folder), contextlib.ExitStack() as stack:
        settings = Settings.load(folder)
        if flags.host:
            settings.quiet_host = flags.host == "quiet"
            settings.save()
        found = resumption.find(folder) if flags.command == "resume" else None
        full_screen = not flags.json and sys.stdout.isatty() and _terminal_can_draw()
        piped = None if full_screen and sys.stdin.isatty() else PipedLines(standard_input())
        channel = (
            TypedChannel(inbox, piped) if flags.typed else _channel_with_sound(flags, settings, inbox, piped, stack)
        )
        output = _terminal(board, inbox, channel) if full_screen else JsonLines() if flags.json else PlainLines()
        conversation = Conversation(channel, board, roster, output)
        context = assemble(conversation, settings, folder, flags)
        evening = Evening(context, flags)
        if found:
            evening.go_back_to(found)
        stack.callback(context.sharing.close)
        record_if_asked(flags, context)
        open_sharing(context, flags, found)
        stack.enter_context(kept_awake(board))
        stack.enter_context(output.showing())
        evening.run(game.NAME if game else None, options)


def assemble(
    conversation: Conversation,
    settings: Settings,
    folder: Path,
    flags: argparse.Namespace,
    *,
    resuming: bool = False,
) -> Context:
    form = EntryForm()
    form.can_hear = conversation.roster.can_hear = conversation.channel.can_hear
    conversation.channel.tune(settings.pace, settings.volume)

    def make_web() -> Any:
        from host.web import Web

        place = {"state_file": folder / "phones.json", "port": flags.port, "address": flags.address}
        parts = conversation.board, conversation.channel.inbox, form, conversation.roster
        return Web(*parts, resume=sharing.keeps_seats, save_table=lambda: context.tonight.save("table"), **place)

    sharing = Sharing(conversation.board, conversation.output, make_web)
    sharing.keeps_seats = resuming
    context = Context(conversation, form, sharing, settings, folder)
    return context


def choose_recognizer(flags: argparse.Namespace, settings: Settings) -> tuple[str, str | None]:
    """The flags win over what was remembered. Naming a recogniser alone goes back to its usual model."""
    model = flags.model or (None if flags.recognizer else settings.model or None)
    if model and Path(model).exists():
        model = str(Path(model).resolve())
    return flags.recognizer or settings.recognizer, model


def choose_voice(flags: argparse.Namespace, settings: Settings) -> str | None:
    voice: str = flags.voice or settings.voice
    return None if voice in ("", "default") else voice


def _terminal_can_draw() -> bool:
    from rich.console import Console

    console = Console()
    return console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows


def _terminal(board: Board, inbox: Inbox, channel: Channel) -> Output:
    from host.terminal import Terminal

    return Terminal(board, inbox, has_microphone=not isinstance(channel, TypedChannel))


def open_sharing(context: Context, flags: argparse.Namespace, saved: Resumption | SavedGame | None) -> None:
    shared = saved.opening.sharing if isinstance(saved, SavedGame) else saved.sharing if saved else {}
    context.sharing.open(
        phones=flags.phones or bool(shared.get("phones")), screen=flags.screen or bool(shared.get("screen"))
    )


def record_if_asked(flags: argparse.Namespace, context: Context) -> None:
    if flags.record:
        from host.subcommands.record import Recorder

        context.conversation.on_utterance = Recorder(flags.record, context.channel.notices).keep


def _channel_with_sound(
    flags: argparse.Namespace, settings: Settings, inbox: Inbox, piped: PipedLines | None, stack: contextlib.ExitStack
) -> Channel:
    from host.channels.spoken import SpokenChannel
    from host.channels.stock import stock_sentences
    from voice.devices.sound_card import NoMicrophone, SoundCard, UnknownDevice
    from voice.recognizers.registry import RECOGNIZERS, fetch_models, load_recognizer
    from voice.recognizers.supply import Supply, load_in_background
    from voice.room import Room
    from voice.synthesis.speaker import Speaker, UnknownVoice, VoiceFault, is_natural
    from voice.synthesis.voices import Voices

    (kind, model), voice = choose_recognizer(flags, settings), choose_voice(flags, settings)
    try:
        speaker = Speaker(None if is_natural(voice) else voice)
        voices = stack.enter_context(contextlib.closing(Voices(speaker, home_folder() / "voice", stock_sentences)))
        if is_natural(voice):
            voices.use_natural()
        is_usual = (kind, model) == (RECOGNIZERS[0], None)
        if not is_usual:  # a name is remembered only once it has proved good
            fetch_models(kind, model)
        room = stack.enter_context(contextlib.closing(Room(SoundCard(flags.input_device, flags.output_device))))
        # The model loads, or is fetched, while the host says hello.
        supply = stack.enter_context(contextlib.closing(Supply())) if is_usual else None
        recognizer = supply.first if supply else load_in_background(lambda: load_recognizer(kind, model)).result
        with contextlib.suppress(VoiceFault):  # The channel meets it again, and falls back to captions.
            if voice and not is_natural(voice):
                speaker.check()
    except (UnknownDevice, UnknownVoice) as refusal:
        raise BadInput(str(refusal)) from None
    except NoMicrophone as fault:
        voices.close()
        channel = TypedChannel(inbox, piped)
        channel.notices.append(f"{fault} To see a spoken game, run: unplug demo. For now, type your answers.")
        return channel
    finally:
        if sys.exception() is None:
            settings.recognizer, settings.model, settings.voice = kind, model or "", voice or ""
            settings.voice_offered |= bool(flags.voice)
            settings.save()
    return SpokenChannel(room, voices, recognizer, inbox, piped, supply)
