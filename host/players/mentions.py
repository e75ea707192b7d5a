"""Which words of a sentence are names, and where one name ends and the next begins."""

import re
from dataclasses import replace

from host.phrases import load_grammar
from host.players.clean_text import MAX_NAME_LENGTH
from host.players.cues import ORDINALS, TITLES, Cue, everyday_words
from host.players.given_names import KIN_TERMS, is_given_name
from host.players.sentence import Word, key_of, read_words
from host.players.spelling import hint_number, respelled, take_hints
from voice.phonetics.dictionary import look_up
from voice.phonetics.likeness import distance

_KIN = frozenset(map(key_of, KIN_TERMS))
_DOUBLE_NAME = re.compile(
    r"(mary|sarah?|anne?|anna|emma|betty|peggy|bobbie|billie|ellie|lily|amy|carol|jo) "
    r"(jane|anne?|marie|lou|louise|beth|jo|jean|mae|may|sue|kate|ellen)"
    r"|(john|jean|juan|jose|billy) (paul|luc|pierre|claude|carlos|pablo|luis|bob|joe|ray)|maria jose|ana maria"
)
_PARTICLES = frozenset({"de", "del", "da", "van", "von", "der", "la", "le", "bin", "al", "el", "st", "mc"})
_SUFFIXES = frozenset({"junior", "senior", "jr", "sr"})
_BELONGINGS = frozenset({"seat", "seats", "side", "team", "game", "list", "table", "go", "one", "family"})
_PARENTS = frozenset({"mum", "mom", "dad", "mummy", "mommy", "daddy"})
"""Unlike Grandma, these take no name after them."""
_INFLECTED = re.compile(r".{3,}(ing|ed|ly|ful|ous|tion|ness|ment)")
_CONTRACTED = re.compile(r".*('ve|'re|'m|n't)", re.IGNORECASE)
_BY_PLACE = re.compile(rf"\b(?:the )?({'|'.join(ORDINALS)}) (one|name|person|player|two)(?:('s)|\b)", re.IGNORECASE)
_AND_AS_A_NAME = re.compile(r"\b((?!Mary )[A-Z][a-z]{1,20} )Anne?(?= [A-Z]\w+\W*$)")
"""How a recogniser may write the last joint of a list: "Robert Anne Susan"."""
_SHORT_NAME_LETTERS = 3
_SYLLABLE_NAME = re.compile(r"(?:[^aeiou]|[zcs]h)(?:[aeiou]|ei|ai|iao|ao|ui|oo|ee)(?:ng|n(?<!an)(?<!en)(?<!on))?")
"""Li Wei and Mei Ling are one person, where "Sarah Ellie" is a comma that the recogniser left out."""
_SPELLS_IT_DISTANCE = 0.5
"""Letters that sound further than this from the name before them are another person."""
_GARBLED_WORDS = 2
_BEFORE_A_NAME = frozenset(
    {Cue.BREAK, Cue.AND, Cue.NAME, Cue.INTRODUCES, Cue.INSISTS, Cue.RELATION, Cue.ADDS, Cue.BECOMES, Cue.NOT, Cue.NO}
    | {Cue.INSTEAD_OF, Cue.SORRY, Cue.ONLY, Cue.LEFT_OUT, Cue.SPELLED, None}
)
_AFTER_A_NAME = frozenset(
    {Cue.BREAK, Cue.AND, Cue.NAME, Cue.IS, Cue.HERE, Cue.ALSO, Cue.NOT, Cue.INSTEAD_OF, Cue.AFTER, Cue.BEFORE}
    | {Cue.SORRY, Cue.NO, Cue.MY, Cue.BETWEEN, None}
)
_EDGE = Word("", Cue.BREAK)


def tidy_name(text: str) -> str:
    name = text.strip(" .,!?")
    return name.title() if name.islower() and re.fullmatch(r"[\w' -]+", name) else name


def find_names(text: str, seated: tuple[str, ...], *, spoken: bool) -> list[Word]:
    """The sentence with each name as one word, and every word labelled."""
    text, hints = take_hints(_with_places_named(_without_wake(text.replace(" = ", "=")), seated))
    if spoken and " and " not in text:
        text = _AND_AS_A_NAME.sub(r"\1and", text)
    words = read_words(text, seated)
    cased = any(word.text[:1].isupper() for word in words) and not text.isupper()
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else _EDGE, words[at + 1] if at + 1 < len(words) else _EDGE
        words[at] = _labelled(word, before, after, cased=cased, spoken=spoken)
    words = _grouped(_without_relations(words), spoken=spoken)
    return _with_spellings(_with_mishearings(words) if spoken else words, hints, spoken=spoken)


def _without_wake(text: str) -> str:
    """Where it is given as a name it stays, so that it can be refused with a reason."""
    wake = load_grammar().conventions.wake_phrase.replace(" ", "[- ]?")
    named = r"(\b(?:and|i'm|i am|name is|call me|called|add) )?"
    return re.sub(rf"{named}\b{wake}\b", lambda at: f"{at[1]}Gamemaster" if at[1] else ",", text, flags=re.IGNORECASE)


def _with_places_named(text: str, seated: tuple[str, ...]) -> str:
    """ "The second one" is whoever sits second."""

    def name(place: re.Match[str]) -> str:
        index = ORDINALS[place[1].lower()]
        if place[2].lower() == "two":
            return " and ".join(seated[-2:] if index else seated[:2]) or place[0]
        return seated[index] + (place[3] or "") if seated and index < len(seated) else place[0]

    return _BY_PLACE.sub(name, text)


def _labelled(word: Word, before: Word, after: Word, *, cased: bool, spoken: bool) -> Word:
    key = word.key
    if word.cue is Cue.NAME or word.spelled or hint_number(word.text) is not None:
        return replace(word, cue=Cue.NAME)
    capital = cased and word.text[0].isupper() and not word.opens
    alone = before.cue in _BEFORE_A_NAME and after.cue in _AFTER_A_NAME
    if key in TITLES and _could_follow_a_title(word, after):
        return replace(word, cue=Cue.NAME)
    if before.cue is Cue.NAME and not before.spelled and _ends_a_name(word, before, after):
        return replace(word, cue=Cue.NAME)
    if word.cue:
        # Will is a name among names, and so is any cue with a capital that a given name would have.
        named = is_given_name(key) and ((key == "will" and _is_will(before, after)) or (capital and alone))
        named = named or (word.text == "An" and after.cue in (Cue.BREAK, Cue.AND))
        return replace(word, cue=Cue.NAME) if named else word
    if key in _KIN:
        return replace(word, cue=Cue.NAME)
    if key.isdecimal() or _CONTRACTED.fullmatch(word.text):
        return replace(word, cue=Cue.GLUE)
    if key in everyday_words():
        named = (alone and (capital or is_given_name(key))) or (capital and is_given_name(key))
        return replace(word, cue=Cue.NAME if named else Cue.OTHER, doubtful=not capital)
    lowered = spoken and cased and word.text.islower()  # A transcript gives a name its capital.
    if capital or (is_given_name(key) and not lowered and before.key not in ("the", "a", "some")):
        return replace(word, cue=Cue.NAME)
    if not look_up(key) and not lowered:
        return replace(word, cue=Cue.NAME, doubtful=True)
    listed = before.cue in (Cue.BREAK, Cue.AND) and after.cue in (Cue.BREAK, Cue.AND)
    named = (listed if lowered else alone or after.cue is Cue.GLUE) and not _INFLECTED.fullmatch(key)
    return replace(word, cue=Cue.NAME if named and before.cue is not Cue.OTHER else Cue.OTHER, doubtful=True)


def _is_will(before: Word, after: Word) -> bool:
    return after.cue in _AFTER_A_NAME - {Cue.NOT, Cue.MY, Cue.ALSO} or (
        before.cue is not Cue.NAME and after.key in ("wants", "should", "too", "isnt", "not")
    )


def _could_follow_a_title(title: Word, word: Word) -> bool:
    if title.cue and title.text.islower() and title.key != "player":
        return False
    return word.cue is Cue.NAME or (word.cue is None and word.key not in everyday_words())


def _ends_a_name(word: Word, before: Word, after: Word) -> bool:
    """An initial or a number that tells two people apart: Tom B, Tom 2."""
    mark = (len(word.text) == 1 and word.text.isalpha() and word.key not in "isn") or word.key.isdecimal()
    mark = mark or (word.text in ("S", "N", "Two") and not word.opens)
    return mark and (after.cue in (Cue.BREAK, Cue.AND) or before.key in TITLES)


def _without_relations(words: list[Word]) -> list[Word]:
    """ "My mum Linda" is Linda, and "Tom's friend Lucy" is not Tom."""
    words = [*words, _EDGE, _EDGE, _EDGE]
    for at in range(len(words) - 3):
        word, after, third, fourth = words[at : at + 4]
        if word.cue is Cue.NAME and after.key == "s" and (third.cue is Cue.RELATION or third.key in _KIN):
            if third.cue is Cue.RELATION or third.text.islower():
                words[at], words[at + 1] = Word(word.text, Cue.GLUE), Word("s", Cue.MY)
        elif word.cue is Cue.NAME and after.key == "s" and _is_owned(word, third, words[at - 1]):
            words[at + 1] = Word("s", Cue.OTHER)
        elif (word.cue is Cue.MY or word.key == "her") and after.key in _KIN and after.key not in TITLES:
            comma = third.text == "," and fourth.cue is Cue.NAME and fourth.key not in _KIN
            if (third.cue is Cue.NAME and third.key not in _KIN) or (comma and after.key in ("brother", "sister")):
                words[at + 1] = Word(after.text, Cue.RELATION)
        elif word.cue is Cue.MY and after.key == "cousin":
            words[at + 1] = Word(after.text, Cue.RELATION)
    return words[:-3]


def _is_owned(owner: Word, thing: Word, lead: Word) -> bool:
    """ "That's Daddy's seat" and "That's Lucy's" name nobody new, but "It's Niko's" may be Nikos."""
    if thing.cue is Cue.BREAK:
        return lead.key == "thats" and not is_given_name(f"{owner.key}s")
    return thing.key in _BELONGINGS


def _grouped(words: list[Word], *, spoken: bool) -> list[Word]:
    names = [at for at, word in enumerate(words) if word.cue is Cue.NAME]
    between = words[names[0] : names[-1]] if names else []
    commas = any(word.text in ",;." for word in between)
    grouped: list[Word] = []
    for at, word in enumerate(words):
        last = grouped[-1] if grouped else _EDGE
        # With commas, or in the last place of a list, two words side by side are likely to be one name.
        pair = at + 1 not in names and at - 2 not in names
        set_apart = pair and (commas or (len(names) == 3 and names[0] < at - 2 and words[at - 2].cue is Cue.AND))
        # One seat is given one new name: "Change Andrew to Ann Tzu".
        single = pair and at > 2 and _leads_to_a_new_name(words[: at - 1]) and not (word.seat or word.spelled)
        # Nor are two people introduced by "my name is".
        own = spoken and names == [at - 1, at] and at > 1 and words[at - 2].key in ("name is", "im", "i am")
        single = (single or (own and not (word.seat or last.seat or word.spelled))) and hint_number(word.text) is None
        if last.cue is word.cue is Cue.NAME and (
            single or _are_one_name(last, word, pair, set_apart, spoken and len(names) > 2, spoken)
        ):
            grouped[-1] = Word(f"{last.text} {word.text}", Cue.NAME, doubtful=last.doubtful and word.doubtful)
        else:
            grouped.append(word)
    return [replace(word, text=_as_a_name(word.text)) if word.cue is Cue.NAME else word for word in grouped]


def _leads_to_a_new_name(words: list[Word]) -> bool:
    changes = any(word.cue is Cue.BECOMES for word in words)
    return changes and bool(words[-2].seat) and (words[-1].key == "to" or words[-1].cue is Cue.BECOMES)


def _are_one_name(first: Word, second: Word, pair: bool, set_apart: bool, in_a_spoken_list: bool, spoken: bool) -> bool:
    end, key = first.key.split()[-1], second.key
    if first.spelled or second.spelled or hint_number(first.text) is not None or hint_number(second.text) is not None:
        return False
    if first.seat and second.seat:
        return False
    if end in TITLES or end in _PARTICLES or key in _PARTICLES | _SUFFIXES or len(key) == 1 or key.isdecimal():
        return True
    if key in _KIN or key in TITLES or second.seat:
        return False
    if _DOUBLE_NAME.fullmatch(f"{first.key} {key}"):
        return True
    if in_a_spoken_list and (end in _PARENTS or (is_given_name(end) and end not in _KIN and not look_up(key))):
        return False  # The dictionary knows most surnames, so this is a rare name after a lost comma.
    if not is_given_name(key):
        return pair and (set_apart or not second.doubtful or is_given_name(end))
    syllables = _SYLLABLE_NAME.fullmatch(end) and _SYLLABLE_NAME.fullmatch(key)
    return set_apart and (not spoken or end in _KIN or bool(syllables))


def _as_a_name(text: str) -> str:
    """Capitals throughout are shouting or spelling, unless they are initials such as AJ."""
    shouted = text.isupper() and text.isalpha() and (len(text) > _SHORT_NAME_LETTERS or is_given_name(text))
    if text.lower() == "gamemaster":
        return "Game Master"
    parts = (text.lower() if shouted else text).split()
    return " ".join(part if at and part in _PARTICLES else tidy_name(part) for at, part in enumerate(parts))


def _with_mishearings(words: list[Word]) -> list[Word]:
    """A recogniser writes a name that it does not know as other words: "Niko's", or "Lena should be lame"."""
    kept: list[Word] = []
    for at, word in enumerate(words):
        last, rest = kept[-1] if kept else _EDGE, words[at + 1 :]
        if last.cue is not Cue.NAME or hint_number(last.text) is not None:
            kept.append(word)
        elif (
            word.key == "s"
            and word.cue is Cue.IS
            and not last.seat
            and (not rest or rest[0].cue in (Cue.BREAK, Cue.AND))
        ):
            kept[-1] = replace(last, text=f"{last.text}s")
        elif word.cue is Cue.BECOMES and _is_garbled(last, [each for each in rest if each.cue is not Cue.BREAK]):
            return [*kept[:-1], replace(last, respelling="")]
        else:
            kept.append(word)
    return kept


def _is_garbled(name: Word, said: list[Word]) -> bool:
    if not 0 < len(said) <= _GARBLED_WORDS or said[-1].cue is not Cue.OTHER:
        return False
    heard = " ".join(word.text for word in said)
    return distance(name.text[:MAX_NAME_LENGTH], heard[:MAX_NAME_LENGTH]) <= _SPELLS_IT_DISTANCE


def _with_spellings(words: list[Word], hints: list[re.Match[str]], *, spoken: bool) -> list[Word]:
    """Letters go with the name that they spell: "Jon, J O N"."""
    kept: list[Word] = []
    waiting: re.Match[str] | None = None
    last = next((word for word in reversed(words) if word.cue is not Cue.BREAK), None)
    for word in words:
        at = next((at for at in range(len(kept) - 1, -1, -1) if kept[at].cue is Cue.NAME), None)
        if (number := hint_number(word.text)) is not None:
            if at is None or hints[number][0].lower().endswith((" in", " on")):
                waiting = hints[number]
            else:
                kept[at:] = [_hinted(kept[at], hints[number])]
        elif spoken and word is last and word.spelled and at is not None and _is_broken_off(word, kept[at]):
            kept[at:] = [replace(kept[at], respelling="")]
        elif word.spelled and at is not None and _spells(word, kept, at, spoken and word is last):
            # "Jon is spelled J O N" speaks of somebody known, where "Jon, J O N" may bring him in.
            known = any(each.cue is Cue.IS for each in kept[at:])
            kept[at:] = [replace(kept[at], respelling=word.text, doubtful=False, spelled=known)]
        elif word.cue is Cue.NAME and waiting:
            kept, waiting = [*kept, _hinted(word, waiting)], None
        else:
            kept.append(word)
    return kept


def _hinted(name: Word, hint: re.Match[str]) -> Word:
    fits = len(name.text) <= MAX_NAME_LENGTH
    return replace(name, respelling=respelled(name.respelling or name.text, hint) if fits else "", doubtful=False)


def _is_broken_off(letters: Word, name: Word) -> bool:
    """ "Farzana, F A" is no way to spell Fa, though "Joe, J O" is one to spell Jo."""
    return len(letters.key) < _SHORT_NAME_LETTERS < len(name.key) - 1 and name.key.startswith(letters.key)


def _spells(letters: Word, before: list[Word], at: int, ends_speech: bool) -> bool:
    name, cues = before[at], {word.cue for word in before[at + 1 :]}
    if not cues <= {Cue.BREAK, Cue.IS, Cue.INSISTS, Cue.SPELLED, Cue.GLUE, Cue.BECOMES, Cue.YOU, Cue.THEY}:
        return False
    lead = [word.cue for word in before[:at] if word.cue is not Cue.BREAK][-1:]
    if lead == [Cue.NOT]:
        return False
    # A name is spelled aloud because it is misheard, so it need not sound like its letters.
    if ends_speech and len(letters.text) >= _SHORT_NAME_LETTERS and lead != [Cue.NAME]:
        return True
    return Cue.SPELLED in cues or distance(letters.text, name.text[:MAX_NAME_LENGTH]) <= _SPELLS_IT_DISTANCE
