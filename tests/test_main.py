import os
import subprocess
import sys


def test_version_and_short_help(tmp_path, evalrun):
    assert evalrun(tmp_path, "--version").stdout.startswith("evalrun 0.")
    assert "Example:" in evalrun(tmp_path, "run", "-h").stdout


def test_a_closed_pipe_does_not_change_the_exit_code(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "evalrun", "rules"], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
