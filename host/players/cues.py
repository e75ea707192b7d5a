"""The words around names, by what they do to a table. What is in no list here may be somebody's name."""

from enum import IntEnum, auto
from functools import cache
from pathlib import Path


class Cue(IntEnum):
    NAME = auto()
    OTHER = auto()
    """Talk about something else."""
    FILLER = auto()
    GLUE = auto()
    """At home in a sentence about who is playing, and of no weight."""
    BREAK = auto()
    AND = auto()
    IS = auto()
    ARE = auto()
    MY = auto()
    RELATION = auto()
    THEY = auto()
    YOU = auto()
    ASKS = auto()
    """Opens a question, when it comes first."""
    INTRODUCES = auto()
    INSISTS = auto()
    """Introduces a name that the host may have got wrong."""
    PLAYS = auto()
    HERE = auto()
    ADDS = auto()
    ALSO = auto()
    SECOND = auto()
    """Another person of the same name."""
    ONLY = auto()
    DROPS = auto()
    LEFT_OUT = auto()
    """A complaint about someone who has no seat, and a request about someone who has."""
    NO = auto()
    NOT = auto()
    INSTEAD_OF = auto()
    WRONG = auto()
    SORRY = auto()
    BECOMES = auto()
    SPELLED = auto()
    SWAPS = auto()
    REVERSED = auto()
    AFTER = auto()
    BEFORE = auto()
    BETWEEN = auto()
    FIRST = auto()
    LAST = auto()
    NUMBERED = auto()
    STARTS = auto()
    ONE_PERSON = auto()
    TWO_PEOPLE = auto()
    KEEPS = auto()
    RESTARTS = auto()


# Apostrophes are left out, as careless typing leaves them out. The longest phrase that fits wins.
_PHRASES = {
    Cue.FILLER: """um, umm, uh, uhh, er, err, erm, hmm, hm, mm, ah, oh, ooh, eh, ugh, okay, ok, well, like, please, pls,
        you know, i think, i guess, i suppose, lets see, let me see, let me think, hang on, hold on, all right, alright,
        really, basically, obviously, literally, apparently, maybe, probably, still, even, again, now, after all,
        anymore, any more, any longer, of course, im afraid, bloody, fucking, fuck, fuckin, effing, flipping, freaking,
        frigging, damn, dammit, damn it, goddamn, shit, crap, hell, bugger, bollocks, oh god, oh my god, ffs, jeez,
        gosh, for gods sake, for fucks sake, for goodness sake, you idiot, you stupid machine, stupid, lol, haha, ha,
        hey, hi, hello, hiya, oi, yo, good evening, can you, could you, would you, will you, can we, could we,
        do you mind, i want to, id like to, we need to, you need to, youll have to, lets, who else, whos next,
        wholl be""",
    Cue.GLUE: """the, down, weve, do it, a, an, of, us, we, i, me, myself, it, that, this, those, these, them, there,
        to, for, as, at, on, be, been, have, has, had, got, ive, youve, theyve, well be, will be, will, would, should,
        must, can, could, going, gonna, wants, want, wanna, would like, needs, need, all, both, everyone, everybody,
        else, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, tonight, today, this evening,
        this time, this one, this game, this round, game, players, player, people, person, name, names, list, table,
        round, around, clockwise, left, right, side, order, seat, seats, seating, sits, sit, sitting, sat, seated, goes,
        go, comes, put, move, stick, from, next, finally, lastly, up, over, end, bit, yes, yeah, yep, yup, sure, fine,
        good, great, correct, rest, almost, nearly, close, quite, way, by, other, same, whole, lot, team, family,
        thanks, thank you, cheers, said, say, says, written, yours truly, last but not least, someone, somebody, very,
        new, if, opposite, across, with me, with us, last time, last week, on my left, to my left, on my right,
        next to me, beside me, after me, after that, before me, first of all, first up, first off, at last, youre, ill,
        id, arrived, turned up, lovely""",
    Cue.OTHER: "sit down, wait for, calm down, go on, come on, go away, get off, get out, well done, your name, up to",
    Cue.BREAK: "but, so, because, cos, cause, since, though, although, otherwise, or",
    Cue.AND: "and, so is, so are, as is, as well as, then, n, followed by, with, along with, and then",
    Cue.IS: "is, s, was",
    Cue.ARE: "are, r, were",
    Cue.MY: "my, our, your, his, their",
    Cue.RELATION: """wife, husband, partner, girlfriend, boyfriend, fiance, fiancee, other half, missus, son, sons,
        daughter, daughters, kids, kid, children, child, boys, girls, boy, girl, twins, baby, friend, friends, mate,
        mates, buddy, pal, neighbour, neighbor, neighbours, neighbors, nephew, niece, grandson, granddaughter,
        grandkids, grandchildren, cousins, brothers, sisters, parents, in law, in laws, colleague, flatmate, roommate,
        housemate, boss, guest, guests, eldest, oldest, youngest, best, older, younger, stepson, stepdaughter,
        brother in law, sister in law, mother in law, father in law, little brother, little sister, big brother,
        big sister, little one""",
    Cue.THEY: "he, she, him, her, hes, shes, they, theyre, who, whos",
    Cue.YOU: "you, u",
    Cue.ASKS: "do, does, did, where, when, why, how, what, whats, which, whose",
    Cue.INTRODUCES: """im, i am, this is, theres, there is, there are, weve got, we have, we got, youve got, you have,
        you got, we are, heres, here is, meet, named, the players are, players are, our names are, names are,
        that leaves, itll be, it will be, its going to be, its gonna be, say hello to, say hi to, put down, sign up""",
    Cue.INSISTS: """its, it is, it was, thats, that is, i said, we said, she said, he said, i meant, name is, my names,
        her names, his names, the names, it should be, that should be, it should say, try""",
    Cue.PLAYS: """playing, play, plays, joining, join, joins, joined, joining in, join in, taking part, take part,
        coming, wants in, wants a go, having a go, have a go, staying, make it tonight, count me in""",
    Cue.HERE: "here, in, present, speaking",
    Cue.ADDS: """add, adding, include, plus, forgot, forgotten, forgot about, forgotten about, forgetting, missed,
        missing, missed out, missed off, skipped, what about, how about, wheres, where is, dont forget, do not forget,
        not forgetting, dont leave out, didnt say, didnt get, didnt hear, didnt mention, didnt include, didnt add,
        havent got, havent said, you dont have, what happened to, count, deal, bring, one more, we need, you need""",
    Cue.ALSO: "too, also, as well, aswell",
    Cue.SECOND: "another, the other, a second, a different",
    Cue.ONLY: "just, only",
    Cue.DROPS: """remove, too young, too little, too tired, too busy, delete, drop, take, lose, scrap, scratch, strike,
        cross, cut, kick, ditch, cancel, erase, skip, forget, forget about, leave, get rid of, rid, minus, without,
        except, except for, apart from, out, off, away, gone, gone home, gone to bed, gone out, went home, went to bed,
        going home, going to bed, off to bed, in bed, asleep, leaving, has left, has just left, has to go, has to leave,
        had to go, had to leave, dropped out, dropping out, quit, quits, watching, watch, spectating, sitting out,
        sit out, sits out, sitting this one out, sit this one out, sitting it out, sit it out, sitting this out,
        the dog, the cat, our dog, our cat, my dog, my cat, theres no, there is no, there isnt a, there isnt any,
        theres not a, we dont have, we havent got, we have no, weve got no, nobody called, no one called,
        nobody here called, no one here called, nobody named, no one named, nobody is called, nobodys called,
        nobody here is called, no one is called, no ones called, no one here is called, no such person as, doesnt exist,
        does not exist, cant make it, couldnt make it, never said""",
    Cue.LEFT_OUT: "left out, left off, you left, youve left, you have left",
    Cue.NO: "no, nope, nah, noo, nooo, not quite, not exactly",
    Cue.NOT: """not, isnt, arent, aint, wont, doesnt, dont, cant, cannot, wasnt, shouldnt, didnt, never, no longer,
        rather not, hasnt""",
    Cue.INSTEAD_OF: """instead of, rather than, in place of, in for, replaces, replacing, taking over from,
        takes over from, you said, you heard, you wrote, i didnt say, we didnt say, i never said""",
    Cue.WRONG: "wrong, incorrect, misheard, misspelled, misspelt, mistake, not right, isnt right, not correct, typo",
    Cue.SORRY: """sorry, i mean, no wait, wait no, wait, or rather, make that, oops, whoops, actually, scratch that,
        correction""",
    Cue.BECOMES: """should be, shouldve been, should have been, should say, should read, supposed to be, meant to be,
        needs to be, change, rename, replace, fix, make, make it, call, called, calls, prefers, prefer, goes by, go by,
        known as, becomes, use, short for, instead""",
    Cue.SPELLED: "spelled, spelt, spell, spells, spelling",
    Cue.SWAPS: """swap, swapped, swapping, switch, switched, switching, flip, exchange, trade, traded, mixed up, places,
        wrong order, changed seats, change seats, changed places, change places""",
    Cue.REVERSED: "the other way, other way, wrong way, backwards, back to front, reverse, reversed",
    Cue.AFTER: "after, next to, beside, behind, follows, following, left of",
    Cue.BEFORE: "before, in front of, ahead of, right of",
    Cue.BETWEEN: "between, in between",
    Cue.FIRST: "first, at the start, at the front, to the front, at the beginning, to the start, at the top",
    Cue.LAST: "last, at the end, to the end, on the end, at the back, to the back",
    Cue.NUMBERED: "second, third, fourth, fifth, sixth",
    Cue.STARTS: "start with, starting with, start from, starting from, begin with, starts",
    Cue.ONE_PERSON: "one person, one name, one player, the same person, same person, all one, a double name",
    Cue.TWO_PEOPLE: """are two people, is two people, s two people, two different people, two separate people,
        different people, separate people, separate, two names, are two players, is two players""",
    Cue.KEEPS: """nothing, never mind, nevermind, no change, leave it, forget it, all good, its fine, thats fine,
        its right, it was right, its correct, its okay, its ok""",
    Cue.RESTARTS: """start again, start over, starting again, starting over, begin again, from the top, from scratch,
        all wrong, try again, try that again, do it again, reset, clear the list, clear them, clear it, wipe, redo,
        new table, new players, different table, different players, none of them, none of those""",
}
CUES = {tuple(phrase.split()): cue for cue, phrases in _PHRASES.items() for phrase in phrases.split(",")}
LONGEST_CUE_WORDS = max(map(len, CUES))

ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "last": -1}
TITLES = frozenset(
    {"uncle", "aunt", "auntie", "aunty", "cousin", "big", "little", "young", "old", "tall", "wee", "great", "doctor"}
    | {"dr", "mr", "mrs", "ms", "miss", "sir", "captain", "professor", "tia", "tio", "baby", "team", "player", "other"}
)
"""These belong to the name that follows."""


@cache
def everyday_words() -> frozenset[str]:
    """Words that are nobody's name unless a capital, or the list of given names, says so."""
    lines = Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
