"""What the host says about a bid and about a verdict."""

from engine import memory
from engine.memory import BidTaken, Memory, Verdict
from host.games.base import Dialogue
from host.games.memory import remarks
from host.games.memory.bidding import prompt_key
from host.games.show.lead import rival_in
from host.lines import counted, listed

_MISSES_ALWAYS_NAMED = 2
_MOST_MISSES_NAMED = 4


def announce_bid(dialogue: Dialogue[Memory], bid: BidTaken, *, host_reads: bool) -> None:
    game, lines = dialogue.game, dialogue.lines
    facts = {
        "reader": bid.reader,
        "words": counted(bid.count, "word"),
        "stake": counted(memory.stake(bid.count), "point"),
    }
    is_shared = host_reads and len(game.players) > 2
    stakes = lines.instruction("memory.bid_shared", **facts) if is_shared else lines("memory.bid_taken", **facts)
    then = lines("memory.listen_now") if host_reads else ""
    is_bold = remarks.raises_the_stakes(game, bid.player, bid.count, remarks.verdicts_in(dialogue.history))
    if is_bold and dialogue.flavour.is_wanted:
        dialogue.context.channel.chime("STING")
    follows = then or lines.peek("memory.draw", reader=bid.reader, slips=facts["words"])
    suitable = remarks.on_a_bid(game, bid.player, bid.reader, bid.count, is_bold=is_bold)
    remark = dialogue.flavour.remark(suitable, [stakes, follows])
    dialogue.announcer.tell(" ".join([stakes, remark, then]))


def announce_verdict(dialogue: Dialogue[Memory], verdict: Verdict) -> None:
    context, game = dialogue.context, dialogue.game
    context.channel.chime("WIN" if verdict.won else "LOSE")
    if verdict.overruled:
        dialogue.announcer.say("memory.overruled")
    points, advice = _points(dialogue, verdict), _advice(dialogue, verdict)
    # Advice needs a moment in which to act on it, and a big list or a new leader one for the cheers and groans.
    is_a_moment = bool(advice or dialogue.lead_news) or remarks.is_big(game, verdict.player, len(verdict.words))
    follows = [advice] if is_a_moment or not game.turn else [_next_prompt(dialogue)]
    result = _result(dialogue, verdict, [points, *follows])
    verdicts = remarks.verdicts_in(dialogue.history)
    remark = dialogue.flavour.remark(
        remarks.on_a_verdict(game, verdicts, dialogue.race, context.settings.best_lists),
        [result, points, *follows],
        streak=remarks.streak_of(verdict.player, verdicts),
        rival=rival_in(dialogue.race),
    )
    dialogue.announcer.tell(" ".join([result, remark] if verdict.won else [remark, result]))
    dialogue.announcer.tell(points)
    dialogue.announcer.tell(advice)
    if is_a_moment:
        dialogue.announcer.rest()


def _result(dialogue: Dialogue[Memory], verdict: Verdict, beside: list[str]) -> str:
    lines, got, size = dialogue.lines, len(verdict.got), len(verdict.words)
    if verdict.foul:
        return lines("memory.foul")
    if verdict.won:
        return lines({1: "memory.won_one", 2: "memory.won_two"}.get(size, "memory.won"), count=size)
    if dialogue.game.has_real_hat:
        return lines("memory.lost_by_slips", got=got, count=size)
    named = lines("memory.missed", missed=listed(verdict.missed))
    most = _MOST_MISSES_NAMED if dialogue.announcer.has_time_for(named, *beside) else _MISSES_ALWAYS_NAMED
    if len(verdict.missed) <= most:
        return named
    return lines("memory.lost", got=got, count=size)  # the screens have the words, and the host tells them if asked


def _points(dialogue: Dialogue[Memory], verdict: Verdict) -> str:
    lines, key = dialogue.lines, "memory.gain" if verdict.won else "memory.loss"
    if not any(verdict.gains.values()):
        return ""
    points = lines(key, stake=memory.stake(len(verdict.words)))
    if len(verdict.gains) == 1:
        return f"{points}."
    return lines.instruction("memory.shared", points=points, players=listed(verdict.gains))


def _advice(dialogue: Dialogue[Memory], verdict: Verdict) -> str:
    if dialogue.game.has_real_hat:
        return dialogue.lines.once("memory.slips_stay_out", reader=verdict.reader) if dialogue.game.turn else ""
    may_object = not (verdict.won or verdict.foul) and dialogue.context.channel.listens
    return dialogue.lines.once("memory.may_object") if may_object else ""


def _next_prompt(dialogue: Dialogue[Memory]) -> str:
    lowest = dialogue.game.view().lowest_bid
    return dialogue.lines.peek(prompt_key(dialogue.game), player=dialogue.game.turn, lowest=lowest)
