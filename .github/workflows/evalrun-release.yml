# Written by .github/render.py from src/evalrun/scaffold/workflows/. Change it there.
# Runs the full tier in shards. If it passes, the version is raised and tagged, and a release carries the report.
# The model is the variable EVALRUN_MODEL, with the secret EVALRUN_API_KEY. Without one, the scripted model plays.
name: evalrun release

on:
  workflow_dispatch:
    inputs:
      bump:
        description: The part of the version to raise
        type: choice
        options: [patch, minor, major]
        default: patch
      tag_only:
        description: Push only a tag, and no commit with the new version (for a protected branch)
        type: boolean
        default: false

permissions: {}

env:
  EVALRUN_SOURCE: "."

concurrency: evalrun-release

jobs:
  plan:
    name: Validate
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      history: ${{ steps.history.outputs.commit }}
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
      - name: Validate
        run: evalrun ci validate
      - name: Check that the release can be pushed, before the run is paid for
        env:
          GITHUB_TOKEN: ${{ github.token }}
          BUMP: ${{ inputs.bump }}
          TAG_ONLY: ${{ inputs.tag_only && 'yes' || '' }}
        run: evalrun ci release --check --bump "$BUMP" ${TAG_ONLY:+--tag-only}
      - name: Note the history that balances the shards
        id: history
        run: git for-each-ref --format='commit=%(objectname)' refs/remotes/origin/results >> "$GITHUB_OUTPUT"

  play:
    name: Run shard ${{ matrix.shard }}
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 180
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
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
      - name: Take the same history as the other shards
        env:
          HISTORY: ${{ needs.plan.outputs.history }}
        run: |
          git update-ref -d refs/remotes/origin/results
          if [ -n "$HISTORY" ]; then git update-ref refs/heads/results "$HISTORY"; fi
      - name: Full
        continue-on-error: true # the merged run decides
        env:
          EVALRUN_MODEL: ${{ vars.EVALRUN_MODEL }}
          EVALRUN_GRADER: ${{ vars.EVALRUN_GRADER }}
          EVALRUN_API_KEY: ${{ secrets.EVALRUN_API_KEY }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: evalrun run --tier full --shard "$SHARD"
      - name: Hand the shard over
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          path: results/shards/shard-*.json
          if-no-files-found: error
          retention-days: 7

  # A job of its own, so that no agent runs beside a token that can write.
  release:
    name: Release
    needs: play
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # for the results branch, the version's commit, the tag and the release
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: true # for the pushes
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - name: Merge the shards
        run: evalrun results merge "$RUNNER_TEMP/shards"
      - name: Push the results, failed ones too
        if: ${{ !cancelled() }}
        run: evalrun results push
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: reports
          overwrite: true
          path: |
            results/report.md
            results/latest.json
            results/junit.xml
      - name: Raise the version, tag and release
        env:
          GITHUB_TOKEN: ${{ github.token }}
          BUMP: ${{ inputs.bump }}
          TAG_ONLY: ${{ inputs.tag_only && 'yes' || '' }}
        run: evalrun ci release --bump "$BUMP" ${TAG_ONLY:+--tag-only}
