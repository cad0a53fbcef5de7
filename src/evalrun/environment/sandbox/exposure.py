"""Which of the user's variables and settings the commands get, and which files stay closed even in an open folder."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from evalrun.cases.access import Service, parse_service
from evalrun.environment.sandbox.toolchains import manager_variables
from evalrun.opencode.account import personal_folders

# Closed even under `read: [~]`, unless `read:` names them.
CREDENTIALS = (
    ".ssh .aws .azure .gnupg .kube .docker/config.json .netrc .git-credentials .npmrc .yarnrc.yml .pypirc .pgpass "
    ".cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml .gradle/gradle.properties "
    ".cache/huggingface/token .local/share/keyrings Library/Keychains .config/gh .config/gcloud"
).split()
# The server itself reads these to reach such a provider.
PROVIDER_CREDENTIALS = {"amazon-bedrock": ".aws", "google-vertex": ".config/gcloud", "azure": ".azure"}
FILE_VARIABLE = re.compile(r"(FILE|CREDENTIALS|CERTS?|BUNDLE|CAINFO)$")

PLAIN_VARIABLES = "PATH LANG LANGUAGE LC_ALL LC_CTYPE TZ USER LOGNAME NO_PROXY DEVELOPER_DIR SDKROOT".split()
VERSION_VARIABLES = "PYENV_VERSION RBENV_VERSION NODENV_VERSION RUSTUP_TOOLCHAIN".split()
CERTIFICATE_VARIABLES = (
    "SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT "
    "NPM_CONFIG_CAFILE CARGO_HTTP_CAINFO UV_NATIVE_TLS"
).split()
PROXY_VARIABLES = "HTTP_PROXY HTTPS_PROXY ALL_PROXY".split()
REGISTRY_VARIABLES = (
    "GOPROXY PIP_INDEX_URL PIP_EXTRA_INDEX_URL PIP_FIND_LINKS PIP_TRUSTED_HOST UV_DEFAULT_INDEX UV_INDEX UV_INDEX_URL "
    "UV_EXTRA_INDEX_URL NPM_CONFIG_REGISTRY YARN_REGISTRY YARN_NPM_REGISTRY_SERVER COREPACK_NPM_REGISTRY "
    "BUN_CONFIG_REGISTRY RUSTUP_DIST_SERVER"
).split()
VARIABLES = {*PLAIN_VARIABLES, *VERSION_VARIABLES, *CERTIFICATE_VARIABLES, *PROXY_VARIABLES, *REGISTRY_VARIABLES}
# What a user's proxy must not be asked for: the trial's own servers, and what the sandbox would refuse.
NOT_BY_PROXY = "localhost,127.0.0.1,::1,127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,169.254.0.0/16"

# Files that name registries and tool versions. A trial's HOME gets those under the user's, without their secrets.
HOME_SETTINGS = (
    ".npmrc .yarnrc .yarnrc.yml .bunfig.toml .config/pnpm/rc .pip/pip.conf .config/pip/pip.conf .config/uv/uv.toml "
    ".cargo/config.toml .cargo/config .config/go/env .tool-versions .config/mise/config.toml"
).split()
PROJECT_SETTINGS = ".npmrc .yarnrc .yarnrc.yml bunfig.toml uv.toml .cargo/config.toml".split()
SYSTEM_SETTINGS = "/etc/pip.conf /etc/xdg/pip/pip.conf /etc/uv/uv.toml /etc/npmrc /usr/etc/npmrc".split()
URL = re.compile(r"""(?:https?|socks5h?)://[^\s"',|]+""")
LOGIN_IN_URL = re.compile(r"(?<=://)[^\s/]*@")
# A heading, a registry, a proxy, a certificate or a tool's version. A line of any other kind may hold a secret.
KEPT_SETTING = re.compile(
    r"""\s*(\[.*\]\s*$|\w+ [\d.]+\s*$|\w+ *= *"(latest|lts|[\d.]+)"\s*$|(https?|file)://"""
    r"""|["']?(@[\w.-]+:)?([\w-]*(registry|index|url|proxy|cafile|cainfo)(server)?|cert|strict-ssl|trusted-host"""
    r"""|find-links|replace-with|native-tls|name|default|explicit)["']?[ =:](?!.*(token|password|[{\[]\s*$)))""",
    re.IGNORECASE,
)
CERTIFICATE_SETTING = re.compile(r"""^\s*(?:cafile|cainfo|cert)\s*=\s*"?(/[^"\n]+)""", re.MULTILINE)


def credential_files() -> list[Path]:
    return [*(Path.home() / name for name in CREDENTIALS), *personal_folders()]


def provider_files(providers: Collection[str]) -> list[Path]:
    """What the server needs to reach these providers: their login folders, and files that variables name."""
    folders = [name for start, name in PROVIDER_CREDENTIALS.items() if any(id.startswith(start) for id in providers)]
    named = [Path(value) for name, value in os.environ.items() if FILE_VARIABLE.search(name) and value.startswith("/")]
    return [*(Path.home() / name for name in folders), *filter(Path.is_file, named)]


def shell_variables(passed: Iterable[str]) -> dict[str, str]:
    """A command's environment, but for the paths of its workspace. `passed` names what the config lets in."""
    usual = {name: value for name, value in os.environ.items() if name.upper() in VARIABLES}
    variables = manager_variables() | {name: LOGIN_IN_URL.sub("", value) for name, value in usual.items()}
    variables |= {"TERM": "dumb", "GIT_EDITOR": "true"}
    variables |= {name: os.environ[name] for name in passed if name in os.environ}
    return without_proxy_for_own(variables) if has_proxy(variables) else variables


def has_proxy(variables: dict[str, str]) -> bool:
    return any(value and name.upper() in PROXY_VARIABLES for name, value in variables.items())


def without_proxy_for_own(variables: dict[str, str], own: str = NOT_BY_PROXY) -> dict[str, str]:
    exempt = ",".join(filter(None, [variables.get("no_proxy") or variables.get("NO_PROXY"), own]))
    return variables | {"NO_PROXY": exempt, "no_proxy": exempt}


def home_settings() -> dict[str, str]:
    """The text of each settings file for a trial's HOME."""
    texts = {name: _settings(Path.home() / name) for name in HOME_SETTINGS}
    return {name: text for name, text in texts.items() if text}


def certificate_files() -> list[Path]:
    named = [value for name, value in os.environ.items() if name.upper() in CERTIFICATE_VARIABLES]
    named += CERTIFICATE_SETTING.findall("".join(home_settings().values()))
    return [Path(path.strip()) for path in named if path.startswith("/")]


def configured_services(project: Path) -> list[Service]:
    """The user's proxies, package registries and name servers."""
    files = [*(project / name for name in PROJECT_SETTINGS), *map(Path, SYSTEM_SETTINGS)]
    texts = [*home_settings().values(), *map(_settings, files)]
    for name, value in os.environ.items():
        if name.upper() in REGISTRY_VARIABLES:
            texts.append(value)
        elif name.upper() in PROXY_VARIABLES and value:
            texts.append(value if "://" in value else f"http://{value}")
    services = [service for url in URL.findall("\n".join(texts)) if (service := parse_service(url))]
    name_servers = re.findall(r"^nameserver\s+([^\s%]+)", _text(Path("/etc/resolv.conf")), re.MULTILINE)
    return [*services, *(Service(host=address, port=53) for address in name_servers or ["127.0.0.1"])]


def _settings(file: Path) -> str:
    lines = (LOGIN_IN_URL.sub("", line) for line in _text(file).splitlines())
    return "".join(f"{line}\n" for line in lines if KEPT_SETTING.match(line))


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace") if os.access(file, os.R_OK) and file.is_file() else ""
