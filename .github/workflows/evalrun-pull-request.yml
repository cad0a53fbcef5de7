# Written by .github/render.py from src/evalrun/scaffold/workflows/. Change it there.
# Validates, runs smoke and audits with no secret. A pull request from this repository that touches agent files is
# also compared with its base, on the model in the variable EVALRUN_MODEL. The reports go to one comment, with the
# changed lines behind any drop.
name: evalrun pull request

on:
  pull_request:

permissions: {}

env:
  EVALRUN_SOURCE: "."

concurrency:
  group: evalrun-pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    name: Check the agents
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - name: Install ripgrep
        run: sudo apt-get update && sudo apt-get install --yes ripgrep
      - name: Validate
        id: validate
        run: evalrun ci validate
      - name: Smoke
        run: evalrun run --tier smoke --no-save
      - name: Audit
        if: ${{ !cancelled() }}
        run: evalrun audit --against "$BASE"
      - name: Look for changed agent files
        id: touched
        if: ${{ !cancelled() && steps.validate.outcome == 'success' }}
        run: evalrun ci touched --against "$BASE"
      - name: Compare with the base
        if: >-
          !cancelled() && steps.touched.outputs.agents == 'true'
          && github.event.pull_request.head.repo.full_name == github.repository
          && github.secret_source != 'Dependabot'
        env:
          EVALRUN_MODEL: ${{ vars.EVALRUN_MODEL }}
          EVALRUN_GRADER: ${{ vars.EVALRUN_GRADER }}
          EVALRUN_API_KEY: ${{ secrets.EVALRUN_API_KEY }}
        run: evalrun run --tier core --against "$BASE" --blame --no-save
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: reports
          overwrite: true
          path: |
            results/*.md
            results/*.json
            results/junit.xml

  # A job of its own, so that no agent runs beside a token that can write. A fork's token never can.
  comment:
    name: Comment
    needs: check
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - name: Fetch the reports
        continue-on-error: true # the comment then says that there are none
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: reports
          path: ${{ runner.temp }}/reports
      - name: Post or update the comment
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          OUTCOME: ${{ needs.check.result }}
        run: evalrun ci comment --pull-request "$NUMBER" --outcome "$OUTCOME" "$RUNNER_TEMP/reports"
