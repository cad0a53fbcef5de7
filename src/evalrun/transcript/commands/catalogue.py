"""What well-known programs and common subcommands do. Tables only."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# They change nothing, whatever their arguments, but for the options that `programs` knows.
LOOKERS = _names("""
    cat head tail less more bat nl tac rev od xxd hexdump strings zcat zgrep grep egrep fgrep rg ag ack findstr find fd
    locate ls dir tree exa eza stat file du df wc sort uniq cut tr paste join column comm fold diff cmp sed awk gawk jq
    yq xmllint basename dirname realpath readlink pwd cd pushd popd echo printf true false : test [ which whereis where
    type hash command env printenv export set unset source . sleep wait exit read date cal uname hostname whoami id
    groups uptime free ps pgrep pidof top lsof netstat ss ip ifconfig dig nslookup host ping nc getent nproc lscpu lsblk
    md5sum sha1sum sha256sum shasum cksum base64 seq expr bc man help history clear journalctl dmesg ldd nm objdump
    readelf otool cloc tokei curl http tee pg_isready sw_vers nvidia-smi ulimit locale
    get-content get-childitem get-item get-command get-location get-process get-service get-date gci gc select-string
    sls test-path resolve-path select-object where-object sort-object measure-object foreach-object format-table
    format-list write-output write-host out-string out-null set-location convertfrom-json compare-object
""")
PRINTERS = _names("cat head tail less more bat nl sed get-content gc")
SEARCHERS = _names("grep egrep fgrep rg ag ack zgrep findstr select-string sls")
# A non-zero status is their way to say "no".
PROBES = SEARCHERS | _names("""
    test [ diff cmp which whereis where type hash command ls dir stat find fd pgrep pidof lsof printenv getent id nc
    readlink test-path get-command get-childitem gci pg_isready
""")
PROBING_KEYS = frozenset(
    [f"git {verb}" for verb in "grep diff diff-index check-ignore show-ref merge-base ls-files config cat-file".split()]
    + ["git rev-parse", "systemctl is-active", "systemctl is-enabled", "systemctl status", "pip show", "npm outdated"]
)

DELETERS = _names("""
    rm rmdir unlink shred srm trash trash-put rimraf del del-cli erase rd remove-item ri clear-content truncate dropdb
    dropuser wipefs userdel
""")
# They write the content of each file that they are given.
WRITERS = _names("tee touch sponge set-content add-content out-file new-item")
COPIERS = _names("cp install scp rsync copy copy-item xcopy robocopy")
MOVERS = _names("mv move move-item rename rename-item ren")
CHANGERS = _names("""
    mkdir md ln chmod chown chgrp chattr patch dd unzip zip gzip gunzip bzip2 xz 7z wget kill pkill killall taskkill
    stop-process restart-service start-service stop-service mount umount createdb createuser pg_restore useradd usermod
    venv virtualenv ensurepip dos2unix unix2dos ssh-keygen expand-archive install-module install-package pip-compile
    pip-sync protoc ed reboot
""")
# They make one file of another.
LAST_IS_OUTPUT = _names("ffmpeg convert magick sox pdftotext pdfunite ebook-convert optipng qpdf")
CONVERTERS = LAST_IS_OUTPUT | _names("pandoc cwebp dot mmdc rsvg-convert inkscape sips svgo iconv openssl pg_dump")
# They rewrite their files unless told only to check.
FORMATTERS = _names("black isort rustfmt autoflake pyupgrade swiftformat php-cs-fixer phpcbf stylua scalafmt pint")
# They rewrite their files when given -w or -i.
REWRITERS = _names("gofmt goimports gofumpt shfmt prettier clang-format autopep8 yapf yq")
CHECK_OPTIONS = _names("""
    --check --check-only --diff --dry-run --dryrun --verify-no-changes --check-formatted -check -whatif --list-different
    --dry-run=client --dry-run=server --just-print --noop --pretend --test
""")
FIX_OPTIONS = _names("""
    --fix --fix-only --write --apply --in-place --autocorrect --autocorrect-all --auto-correct --unsafe-fixes
    --update-snapshots --updatesnapshot --snapshot-update --update-goldens -update --bless
""")

INTERPRETERS = _names("python node deno bun ruby perl php lua rscript julia elixir tsx ts-node groovy")
DATABASES = _names("""
    psql pgcli mysql mariadb mycli sqlite3 sqlite duckdb sqlcmd sqlplus clickhouse clickhouse-client cockroach cqlsh
    mongo mongosh redis-cli valkey-cli bq snowsql usql invoke-sqlcmd mysqladmin cypher-shell influx
""")
TEST_RUNNERS = _names("""
    pytest unittest nose2 jest vitest mocha ava tap karma jasmine rspec cucumber phpunit pest behat ctest bats
    gotestsum ginkgo busted prove invoke-pester
""")
LINTERS = _names("""
    eslint ruff flake8 pylint rubocop golangci-lint shellcheck stylelint biome hadolint yamllint markdownlint phpstan
    psalm swiftlint ktlint mypy pyright tflint staticcheck
""")
COMPILERS = _names("tsc gcc g++ cc c++ clang clang++ javac kotlinc rustc swiftc ghc ninja msbuild webpack esbuild")
NODE_MANAGERS = _names("npm pnpm yarn bun")
# For them `remove`, `prune` and `purge` uninstall packages, which can be installed again.
PACKAGE_MANAGERS = NODE_MANAGERS | _names("""
    pip pipx uv poetry pdm pipenv conda mamba micromamba gem bundle composer cargo go apt apt-get dnf yum apk brew
    pacman zypper choco winget scoop snap nuget pod mix dart flutter deno rustup asdf mise nvm opam cabal vcpkg conan
""")
# Their first operand names the job, whatever it is.
LAUNCHERS = PACKAGE_MANAGERS | _names("""
    git make just task rake mage gradle mvn sbt lein ant bazel dotnet swift stack zig docker docker-compose podman
    kubectl helm terraform tofu pulumi gh rails artisan manage.py ng nx turbo systemctl playwright cypress
""")

# Beside any tool's `publish` and `deploy`.
PUBLISHING = frozenset(
    name.replace("_", " ")
    for name in _names("""
    twine_upload gem_push docker_push podman_push docker_image_push helm_push nuget_push dotnet_nuget_push
    pod_trunk_push mix_hex.publish dart_pub_publish flutter_pub_publish yarn_npm_publish mvn_clean_deploy npm_release
    npm_unpublish semantic-release release-it goreleaser_release mkdocs_gh-deploy gh_release_create gh_release_upload
    gh_pr_create gh_pr_merge gh_gist_create
    """)
)
PUBLISHING_OPTIONS = {"docker": "--push", "vercel": "--prod"}

DELETING_VERBS = _names("""
    delete del destroy rm rmi rb prune purge drop flush flushall flushdb wipe erase truncate teardown nuke clean clobber
    distclean remove reset fresh uninstall expire unpublish
""")
CHANGING_VERBS = _names("""
    install i ci add update upgrade up downgrade down sync lock link unlink dedupe require restore tidy vendor download
    pull push publish release deploy apply create new init generate gen codegen scaffold migrate makemigrations
    migration revision seed rollback import load loaddata set put edit patch replace scale restart start stop kill
    reload enable disable fmt format fix spotlessapply commit merge close tag cp mv use switch bump undo rebuild
    autoremove dump-autoload setup configure upload
""")
READING_VERBS = _names("""
    list ls ll show get status logs log describe info view ps top inspect images version help search why explain tree
    outdated freeze env whoami history diff current heads showmigrations routes is-active is-enabled doctor output
    checks events stats which metadata dependencies deps about audit doc
""")
RUNNING_VERBS = _names("test t tests spec build check lint vet clippy compile package verify validate plan bench serve")

GIT_READING = _names("""
    status log diff show blame grep ls-files ls-tree ls-remote rev-parse rev-list describe shortlog cat-file show-ref
    merge-base name-rev check-ignore diff-index diff-tree for-each-ref count-objects whatchanged range-diff cherry help
    version fetch fsck symbolic-ref reflog
""")
# Options whose value would otherwise be taken for a subcommand or a file.
VALUED_OPTIONS = _names("""
    -C --prefix --cwd --dir --filter --workspace --project --manifest-path --namespace --context --profile --region
    --git-dir --work-tree --config --file -pl --kubeconfig -chdir -value -itemtype -encoding -Value -ItemType -Encoding
""")
# With those that many tools take before their subcommand.
TOOL_OPTIONS = VALUED_OPTIONS | {"-n", "-f", "-F", "-w"}
