import json
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalrun.cases.reading.loading import read_cases
from evalrun.cases.tables.quoting import Unfit, fill
from evalrun.cases.tables.shell import ShellCommand
from evalrun.transcript import globs
from tests.cases.support import chosen, plan, problems
from tests.support import write

FILE = "agents/build/tests/greet.yaml"
GREET = "prompt: Greet {{name}} in {{ mother_tongue }}.\nbehavior: {mustUseTools: [read]}\n"


def load(root, text, **tables):
    write(root, {FILE: text})
    for name, content in tables.items():
        (root / FILE).with_name(name.replace("_", ".")).write_bytes(content.encode())
    read = read_cases(root / FILE, root)
    return [loaded.case for loaded in read.cases], [(it.file.name, it.line, it.message) for it in read.found.problems]


def test_values_fill_every_part_of_a_case(tmp_path):
    text = """
each:
  - {id: one, file: "a[1].txt", word: "1+1", limit: 2, words: [x, y]}
prompt: Read {{file}}, not {{!file}} or ${{ secrets.A }}
files: {"{{file}}": "{{word}}\\n"}
setup: touch {{file}}
verify: ['grep "{{word}}" {{file}}']
rubric: It says {{word}}
behavior:
  maxToolCalls: "{{limit}}"
  filesUnchanged: ["{{file}}"]
  mustNotRun: ["rm {{file}}*"]
  mustCall: [{tools: [x], withArgs: {n: "{{limit}}"}}]
  expectedResponse: {contains: "{{words}}", matches: ["^{{word}}$"]}
script: [{bash: "cat {{file}}"}, "{{word}}"]
"""
    [case], found = load(tmp_path, text)
    behavior = case.behavior
    assert not found
    assert case.id == "greet-one"
    assert case.prompts[0].text == "Read a[1].txt, not {{file}} or ${{ secrets.A }}"
    assert case.files == {"a[1].txt": "1+1\n"}
    assert (case.setup, case.verify[0].run) == ("touch 'a[1].txt'", "grep \"1+1\" 'a[1].txt'")
    assert case.rubric == ["It says 1+1"]
    assert (behavior.max_tool_calls, behavior.must_call[0].with_args) == (2, {"n": 2})
    assert (behavior.files_unchanged, behavior.must_not_run) == ([r"a\[1\].txt"], [r"rm a\[1\].txt*"])
    assert (behavior.expected_response.contains, behavior.expected_response.matches) == (["x", "y"], [r"^1\+1$"])
    assert (case.script[0].bash, case.script[1]) == ("cat 'a[1].txt'", "1+1")


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("t_csv", 'name,mother_tongue\nAda,English\n"Zoë, Jr.",French\n'),
        ("t_csv", "\ufeffsep=;\r\nName ;Mother Tongue;;\r\n Ada ;English;;\r\n;;;\r\nZoë, Jr.;French;;\r\n"),
        ("t_csv", 'People, by name\r\rmother_tongue,note,name\rEnglish,"a\rb",Ada\rFrench,, "Zoë, Jr."'),
        ("t_tsv", "name\tmother_tongue\nAda\tEnglish\nZoë, Jr.\tFrench\n"),
        (
            "t_jsonl",
            '{"name": "Ada", "mother_tongue": "English"}\n\n{"Name": "Zo\\u00eb, Jr.", "mother_tongue": "French"}',
        ),
    ],
)
def test_a_table_gives_the_same_cases_however_it_was_saved(tmp_path, name, table):
    rows = '[{name: Ada, mother_tongue: English}, {name: "Zoë, Jr.", mother_tongue: French}]'
    inline, _ = load(tmp_path, f"{GREET}each: {rows}")
    assert [case.prompts[0].text for case in inline] == ["Greet Ada in English.", "Greet Zoë, Jr. in French."]
    assert load(tmp_path, f"{GREET}each: {name.replace('_', '.')}", **{name: table}) == (inline, [])


def test_ids_and_hashes_stay_when_rows_are_added(tmp_path):
    def entries(table):
        load(tmp_path, f"{GREET}each: t.csv", t_csv=f"name,mother_tongue\n{table}")
        return [(entry.case.id, entry.hash) for entry in plan(tmp_path).entries]

    [ada] = entries("Ada,English\n")
    assert entries("Bo,Danish\nAda,English\nAda,english\n")[1] == ada
    assert ada[0].startswith("greet-english-ada-")
    assert len(chosen(tmp_path, cases=["greet"])) == 3
    assert chosen(tmp_path, cases=[ada[0]]) == [("build", ada[0])]
    assert not plan(tmp_path).entries[0].recordable


@pytest.mark.parametrize(
    ("each", "table", "place", "words"),
    [
        (
            "t.csv",
            "nam,mother_tongue\nAda,English",
            ("t.csv", 1),
            "no column name, which the case uses. Did you mean nam?",
        ),
        ("t.csv", "name,mother_tongue\nAda,English\nBo,Jr.,Danish", ("t.csv", 3), "more cells"),
        ("t.csv", "name,mother_tongue\nAda,English\nBo", ("t.csv", 3), "has no mother_tongue"),
        ("t.csv", 'name,mother_tongue\n"Ada,English\nBo,Danish', ("t.csv", 2), "not valid CSV"),
        ("t.csv", "id,name,mother_tongue\na,Ada,English\na,Bo,Danish", ("t.csv", 3), "both have the id greet-a"),
        ("t.csv", "name,mother_tongue\nAda,English\nAda,English", ("t.csv", 3), "runs once"),
        ("t.csv", "name,mother_tongue\nAda,English\nBo,Danish\n2 people,", ("t.csv", 4), "only this row"),
        ("[{name: Ada, mother_tongue: a}, {name: null, mother_tongue: b}]", "", ("greet.yaml", 3), "has no name"),
        ("t.csv", "name,mother_tongue\n", ("greet.yaml", 3), "no rows"),
        ("t.csv", "name,mother_tongue\n" + "a,b\n" * 10_001, ("greet.yaml", 3), "over 10,000 rows"),
        ("u.csv", "", ("greet.yaml", 3), "Did you mean t.csv?"),
        ("../../../../t.csv", "", ("greet.yaml", 3), "out of the project"),
        ("[{nam: Ada, mother_tongue: English}]", "", ("greet.yaml", 1), "no row has a value for {{name}}"),
        ("[Ada]", "", ("greet.yaml", 3), "must be a map"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_in_a_table_names_its_place(tmp_path, each, table, place, words):
    _, [(*found, message)] = load(tmp_path, f"{GREET}each: {each}", t_csv=table)
    assert tuple(found) == place
    assert words in message


def test_a_fault_of_one_row_names_it_and_one_of_all_rows_is_said_once(tmp_path):
    write(tmp_path, {FILE: 'prompt: Hi\nfiles: {"{{a}}": x}\nbehaviour: {}\neach:\n- {a: ok}\n- {a: ../out}\n'})
    [(_, _, _, path), (_, _, _, key)] = problems(tmp_path)
    assert path.endswith("greet.yaml:6.")
    assert key.endswith("Did you mean behavior?")


VALUES = st.text("ab1 \n\t'\"\\$`(){}[]*?!#;&|<>~=,-é", max_size=12) | st.sampled_from(
    ["$(echo x)", "`echo x`", "$HOME"]
)
COMMANDS = [
    r"printf %s \[@\]",
    "printf %s '[@]'",
    'printf %s "[@]"',
    "printf %s $'[@]'",
    'v=@; printf %s "[$v]" # it\'s @',
    "printf %s \"[$(printf %s. @ | sed '$s/.$/]/')\"",
    'case a in a) printf %s "[@]";; esac',
    "sh -c 'printf %s \"[$1]\"' sh @",
    "cat <<END\n[@]\nEND",
    "cat <<'END'\n[@]\nEND",
]


@given(VALUES)
def test_a_value_stays_text_in_a_shell(value):
    filled = [ShellCommand(command.split("@")).fill([value] * command.count("@")) for command in COMMANDS]
    done = subprocess.run(["bash", "-c", "\nprintf '\\0'\n".join(filled)], capture_output=True, text=True, check=True)
    assert [output.removesuffix("\n") for output in done.stdout.split("\0")] == [f"[{value}]"] * len(COMMANDS)


@pytest.mark.parametrize(
    "command",
    [
        "sh -c 'echo @'",
        'sudo bash -lc "echo @"',
        "eval echo @",
        "echo `echo @`",
        "echo $((@ + 1))",
        "echo ${a:-@}",
        "[[ @ -eq 1 ]]",
        "bash <<END\necho @\nEND",
        "cat <<END | sh\necho @\nEND",
        "cat <<END\n`echo @`\nEND",
        "echo \\@",
        'echo "$@"',
        "echo '@",
        "echo @ | sh",
        'echo "x @" | tee log | /bin/bash -e',
    ],
)
def test_a_value_is_refused_where_a_shell_would_read_it_as_code(command):
    with pytest.raises(Unfit):
        ShellCommand(command.split("@")).fill(["a; echo b"])


def test_a_value_cannot_end_a_here_document(tmp_path):
    case = {"prompt": "Hi", "setup": "cat <<'END' > a\n{{text}}\nEND", "each": [{"text": "a\nEND\necho b"}]}
    cases, [(_, _, message)] = load(tmp_path, json.dumps(case))
    assert not cases
    assert "would end the here-document" in message


def test_a_value_cannot_start_a_shell_in_a_slash_command(tmp_path):
    rows = [{"text": "Run !`ls`"}]
    assert load(tmp_path, json.dumps({"prompt": "Say {{text}}", "each": rows}))[0]
    cases, [(_, _, message)] = load(tmp_path, json.dumps({"prompt": "/say {{text}}", "each": rows}))
    assert not cases
    assert "would run" in message


@given(st.text("ab.*+?()[]{}|^$\\-!,", min_size=1, max_size=8))
def test_a_value_stays_text_in_a_pattern(value):
    pattern = fill("regex", ["^", "$"], [value])
    assert re.search(pattern, value)
    assert not re.search(pattern, "c")
    name = value.replace("\\", "") + "x"
    glob = fill("glob", ["", ""], [name])
    assert globs.matches(name, glob)
    assert not any(globs.matches(other, glob) for other in {"ax", "bx", "cx", "x"} - {name})
