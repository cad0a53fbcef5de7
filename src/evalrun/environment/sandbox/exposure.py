"""Which of the user's files and variables an agent's commands get to see."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from evalrun.git import try_git
from evalrun.opencode.account import personal_folders

CREDENTIALS = (
    ".ssh .aws .azure .gnupg .kube .docker/config.json .netrc .git-credentials .gitconfig .npmrc .yarnrc.yml .pypirc "
    ".pgpass .vault-token .password-store .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml "
    ".terraform.d .codex .gemini .cache/huggingface/token .local/share/keyrings Library/Keychains .env .secrets "
    # Keys are often exported here.
    ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .bash_history .zsh_history"
).split()
CONFIG_CREDENTIALS = ("gh", "hub", "glab-cli", "git", "gcloud", "github-copilot", "op", "rclone")
# The server itself reads these to reach such a provider.
PROVIDER_CREDENTIALS = {"amazon-bedrock": ".aws", "google-vertex": "gcloud", "azure": ".azure"}

# Enough for ordinary tools to work, and to find their registries and certificates.
VARIABLES = [
    "PATH",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "USER",
    "LOGNAME",
    "JAVA_HOME",
    "GOROOT",
    "GOPROXY",
    "NVM_DIR",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "NODE_EXTRA_CA_CERTS",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
    "PIP_CERT",
    "PIP_INDEX_URL",
    "PIP_FIND_LINKS",
    "UV_DEFAULT_INDEX",
    "UV_INDEX_URL",
    "NPM_CONFIG_REGISTRY",
    "NPM_CONFIG_CAFILE",
    "RUSTUP_HOME",
    "VOLTA_HOME",
    "ASDF_DATA_DIR",
    "MISE_DATA_DIR",
    "RBENV_ROOT",
    "PYTHONUSERBASE",
]
# Version managers look under HOME, which is the trial's own.
TOOLCHAINS = {
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "RBENV_ROOT": ".rbenv",
    "VOLTA_HOME": ".volta",
    "ASDF_DATA_DIR": ".asdf",
    "MISE_DATA_DIR": ".local/share/mise",
}
NPM_SETTINGS = ("registry", "cafile")


def credential_files(project: Path, providers: Collection[str] = ()) -> list[Path]:
    """What to hide, but for what these providers need."""
    home = Path.home()
    configs = {home / ".config", Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")}
    files = [home / name for name in CREDENTIALS] + [folder / name for folder in configs for name in CONFIG_CREDENTIALS]
    files += [Path(path) for name in ("GH_CONFIG_DIR", "NETRC", "KUBECONFIG") if (path := os.environ.get(name))]
    # A CI checkout keeps its token in the git config, or in a file beside it.
    files += [project / ".git", project / (try_git(project, "rev-parse", "--git-common-dir") or ".git")]
    files += Path(os.environ.get("RUNNER_TEMP", os.devnull)).glob("git-credentials*")
    files += [file for file in project.glob(".env*") if file.is_file()]
    needed = {name for key, name in PROVIDER_CREDENTIALS.items() if any(id.startswith(key) for id in providers)}
    return [file for file in files + personal_folders() if file.name not in needed]


def shell_environment(home: Path, temporary: Path, passed: Iterable[str]) -> dict[str, str]:
    """A command's whole environment. `passed` names what the config lets in."""
    environment = {name: str(path) for name, folder in TOOLCHAINS.items() if (path := Path.home() / folder).is_dir()}
    # An address with a password in it is a credential too.
    usual = _npm_settings() | {name: value for name, value in os.environ.items() if name.upper() in VARIABLES}
    environment |= {name: value for name, value in usual.items() if name == "PATH" or "@" not in value}
    environment |= {"HOME": str(home), "TMPDIR": str(temporary), "TERM": "dumb", "GIT_EDITOR": "true"}
    return environment | {name: os.environ[name] for name in passed if name in os.environ}


def _npm_settings() -> dict[str, str]:
    """The registry that the hidden ~/.npmrc names."""
    file = Path.home() / ".npmrc"
    lines = (line.partition("=") for line in (file.read_text(errors="replace") if file.is_file() else "").splitlines())
    return {f"npm_config_{key.strip()}": value.strip() for key, _, value in lines if key.strip() in NPM_SETTINGS}
