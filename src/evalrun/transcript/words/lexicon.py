"""Word lists for reading English. Tables only."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that say little of what a text is about.
ENGLISH = _words("""
    a an the this that these those it its they them their there here i me my mine we us our you your yours he she him
    her his one ones some any all both each every either other others another such what which who whom whose when where
    why how and or but so if then than because since as while though although unless until once also too either not no
    yes never nothing none anything something everything am is are was were be been being do does did done doing have
    has had having can could will would shall should may might must let lets to of in on at by for from with without
    into onto out up down over under off about after before again against through around back away between per via
    just only even still yet now very really quite rather well much many more most less few same own else first next
    please thanks thank ok okay sure good great fine right want wants like need needs think know see get got go going
    make thing things way instead actually maybe already always ahead sounds looks hmm oh yeah
""")

# Verbs that start a request to a coding agent.
VERBS = _words("""
    add adjust align allow amend apply archive audit back begin bring build bump call cancel change check clean clear
    close comment commit compile configure convert copy correct cover create cut debug delegate delete deploy describe
    disable discard do document downgrade draft drop edit enable execute explain export expose extend extract find
    finish fix flip force format generate get give guard hand handle hide implement import improve include increase
    initialize inline insert install investigate kill launch list load lock log look lower make mark merge migrate mock
    modify move nuke open optimize patch pin point port print prune publish pull purge push put raise read rebase
    rebuild recreate redo reduce refactor regenerate reinstall release remove rename reorder repair replace rerun re-run
    reset resolve restart restore retry revert review rewrite roll run save scaffold send set ship show simplify skip
    sort split start stash stub swap switch sync tag take tell test tidy toss translate trash try turn tweak undo
    uninstall update upgrade use validate verify wipe wire wrap write chmod cast pass return hardcode quote rollback
""")

# Common words of other languages in Latin script that are not English words too.
FOREIGN = _words("""
    si sim nao pode podes faz fazer faca claro vale dale adelante hazlo hagas por favor pero todavia gracias obrigado
    que el los las una del lo la le les para isso esta bien bueno espera ainda mas sigue siga perfecto oui non vas fais
    faites pas merci accord est ne je tu vous une des du et ca pour avec mais allez ja nein bitte nicht mach mache das
    der und ist danke ich noch kein gerne weiter warte aber ein klar passt va bene procedi grazie certo fai vai pure
    aspetta il di che per nee niet doe maar graag het een prima tak nie prosze zrob dobrze evet hayir tamam yap devam
    lutfen nej inte tack kor det da net nyet davai hai iie haan nahi karo theek kyllä tidak lanjut silakan boleh de en
""") - {"per", "net", "pure"}
SHARED = _words("a no me ok okay do as in so on i am was will also an to")  # English, and common elsewhere too

# A slip of the finger in one of these is mended, unless it gives a word of NOT_SLIPS.
MENDED = _words("""
    yes yeah yep okay sure please ahead proceed approve approved approval continue confirm confirmed sounds looks good
    great fine perfect agreed absolutely definitely alright thanks wait stop nope cancel lgtm asking permission without
    like plan whatever delete remove second first option works
""")
NOT_SLIPS = _words("""
    soups sound loos look loks food greet grate grat fien fins prefect thank tanks thinks than approves approver
    continued continua continuo confirms conform conformed agree agred pleas pease lease plead head aead spot sotp open
    user suer ruse eys aright permissions deleted deletes removed remote fist firs firt fiirst optio opinion potion woks
    work words worse proceeds great2 cancer sounds2 wits stoop goood sill perfecto
""") - _words("fien sotp suer eys loks pleas pease firt goood agred prefect")

_CONTRACTED = {
    **{f"{verb}n't": f"{verb} not" for verb in "do does did is are was were has have had would could should".split()},
    "can't": "can not",
    "won't": "will not",
    "needn't": "need not",
    "mustn't": "must not",
    "ain't": "is not",
    **{f"{who}'s": f"{who} is" for who in "that what there here everything nothing who where how".split()},
    **{f"{who}'ve": f"{who} have" for who in ("i", "you", "we", "they")},
    "i'm": "i am",
    "you're": "you are",
    "they're": "they are",
    "you'll": "you will",
    "you'd": "you would",
    "that'd": "that would",
    "that'll": "that will",
    "it'll": "it will",
    "it'd": "it would",
    "let's": "lets",
}
_CHAT = {
    "yes": "y ye yea yeah yeh yep yup ya yah yeap yas aye yessir yess yus affirmative mhm",
    "no": "n nope nah naw nop noo negative",
    "ok": "k kk okay okey oki okie okk oke okok alright alrighty aight mkay",
    "please": "pls plz plse pleez",
    "thanks": "thx ty tnx thanx cheers ta tysm",
    "you": "u",
    "good": "gud",
    "whatever": "watever whatevs",
    "because": "cuz coz bc",
    "though": "tho",
    "can not": "cannot",
    "going to": "gonna",
    "want to": "wanna",
    "let me": "lemme",
    "never mind": "nvm nevermind",
    "i do not know": "idk dunno",
    "go ahead": "goahead",
    "do it": "doit",
}
SPELLINGS = {
    **_CONTRACTED,
    **{short.replace("'", ""): full for short, full in _CONTRACTED.items()},
    "it's": "it is",
    "answer's": "answer is",
    "i'll": "i will",
    "i'd": "i would",
    "we'll": "we will",
    "we'd": "we would",
    "we're": "we are",
    **{short: full for full, shorts in _CHAT.items() for short in shorts.split()},
}
