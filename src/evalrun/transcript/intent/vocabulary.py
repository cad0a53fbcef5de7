"""Word lists for reading English. Tables only."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that say little of what a text is about.
COMMON = _words("""
    a an the this that these those it its they them their there here i me my mine we us our you your yours he she him
    her his one ones some any all both each every either other others another such what which who whom whose when where
    why how and or but so if then than because since as while though although unless until once also too not no
    yes never nothing none anything something everything am is are was were be been being do does did done doing have
    has had having can could will would shall should may might must let lets to of in on at by for from with without
    into onto out up down over under off about after before again against through around back away between per via
    just only even still yet now very really quite rather well much many more most less few same own else first next
    please thanks thank ok okay sure good great fine right want wants like need needs think know see get got go going
    make thing things way instead actually maybe already always ahead sounds looks hmm oh yeah
""")

# Verbs that order a coding agent to do some work.
WORK_VERBS = _words("""
    add adjust align allow amend apply archive build bump call change clean clear code comment commit compile configure
    convert copy correct cover create cut delegate delete deploy disable discard do document downgrade drop edit enable
    execute export extend extract fix format generate handle hide implement import improve include increase inline
    insert install lower make mark merge migrate mock modify move open optimize patch pin point port prune publish pull
    purge push put raise rebase rebuild recreate reduce refactor regenerate reinstall release remove rename reorder
    repair replace rerun re-run reset resolve restart restore retry revert rewrite run save set simplify sort split
    start stash stub swap switch sync tag test tidy translate try turn undo uninstall update upgrade use wipe wrap write
""")

# Verbs that order it to look or to talk.
TALK_VERBS = _words("""
    analyse analyze assess audit check compare describe determine evaluate examine explain explore find give
    inspect investigate learn list look read recommend remind research review search send show study suggest
    summarise summarize tell understand validate verify walk
""")

# Actions that a user rules out by their name alone: "don't push".
COMMAND_VERBS = _words("""
    commit push deploy install publish release merge tag restart migrate rebase build rebuild seed format upgrade
""")

# Common words of other languages in Latin script that are not English words too.
FOREIGN = _words("""
    si sim nao pode podes faz fazer faca claro vale dale adelante hazlo hagas por favor pero todavia gracias obrigado
    que el los las una del lo la le les para isso esta bien bueno espera ainda mas sigue siga perfecto oui non vas fais
    faites pas merci accord est ne je tu vous une des du et ca pour avec mais allez ja nein bitte nicht mach mache das
    der und ist danke ich noch kein gerne weiter warte aber ein klar passt va bene procedi grazie certo fai vai
    aspetta il di che nee niet doe maar graag het een prima tak nie prosze zrob dobrze evet hayir tamam yap devam
    lutfen nej inte tack kor det da nyet davai hai iie haan nahi karo theek tidak lanjut silakan boleh de en
""")
SHARED = _words("a no me ok okay do as in so on i am was will also an to")  # English, and common elsewhere too

_CONTRACTIONS = {
    **{f"{verb}n't": f"{verb} not" for verb in "do does did is are was were has have had would could should".split()},
    **{f"{verb}n't": f"{verb} not" for verb in ("need", "must")},
    **{f"{who}'s": f"{who} is" for who in "that what there here everything nothing who where how whatever".split()},
    **{f"{who}'ve": f"{who} have" for who in ("i", "you", "we", "they")},
    **{f"{who}'ll": f"{who} will" for who in ("you", "that", "it")},
    **{f"{who}'d": f"{who} would" for who in ("you", "that", "it")},
    **{f"{who}'re": f"{who} are" for who in ("you", "they")},
    "can't": "can not",
    "won't": "will not",
    "i'm": "i am",
    "let's": "lets",
}
_SHORT_FORMS = {
    "yes": "y ya yap yea yeah yep yup",
    "no": "n nope nah",
    "ok": "k kk okay alright",
    "please": "pls plz",
    "thanks": "thx ty cheers",
    "can not": "cannot",
}
SPELLINGS = {
    **_CONTRACTIONS,
    **{short.replace("'", ""): full for short, full in _CONTRACTIONS.items()},
    # Without their apostrophe, these are other words.
    "it's": "it is",
    "i'll": "i will",
    "i'd": "i would",
    "we'll": "we will",
    "we'd": "we would",
    "we're": "we are",
    **{short: full for full, shorts in _SHORT_FORMS.items() for short in shorts.split()},
}
