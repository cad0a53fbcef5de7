# Runs core on the main branch and each night, stores the run on the results branch and publishes the dashboard.
# The model is the variable EVALRUN_MODEL, with the secret EVALRUN_API_KEY. Without one, the scripted model plays.
name: evalrun main

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

permissions: {}

env:
  EVALRUN_SOURCE: "@EVALRUN_SOURCE@"

# The workflow has no concurrency group: a group drops the runs that wait.
jobs:
  play:
    name: Run core
    if: ${{ github.secret_source != 'Dependabot' }} # its pushes get no key; the next run covers them
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
    outputs:
      shard: ${{ steps.shard.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - name: Install ripgrep
        run: sudo apt-get update && sudo apt-get install --yes ripgrep
      - name: Validate
        run: evalrun ci validate
      - name: Core
        env:
          EVALRUN_MODEL: ${{ vars.EVALRUN_MODEL }}
          EVALRUN_GRADER: ${{ vars.EVALRUN_GRADER }}
          EVALRUN_API_KEY: ${{ secrets.EVALRUN_API_KEY }}
        run: evalrun run --tier core --shard 1/1 # a shard leaves a file for the next job to store
      - name: Hand the run over
        id: shard
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: shard
          overwrite: true
          path: results/shards/shard-*.json
          retention-days: 7

  # A job of its own, so that no agent runs beside a token that can write.
  store:
    name: Store the run
    needs: play
    if: ${{ !cancelled() && needs.play.outputs.shard != '' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # for the results branch
      pages: read # to see whether Pages is on
    outputs:
      pages: ${{ steps.pages.outputs.ready }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # the dashboard tells the default branch's commits from others
          persist-credentials: true # for the push
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: shard
          path: ${{ runner.temp }}/shards
      - name: Report the run
        run: evalrun results merge "$RUNNER_TEMP/shards"
      - name: Push the results, failed ones too
        id: push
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
      - name: See whether Pages is on
        id: pages
        if: ${{ !cancelled() && steps.push.outcome == 'success' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: evalrun ci pages
      - name: Build the dashboard for the artifact
        if: ${{ !cancelled() && steps.pages.outputs.ready == 'false' }}
        run: evalrun site build --out "$RUNNER_TEMP/site"
      - name: Keep the dashboard
        if: ${{ !cancelled() && steps.pages.outputs.ready == 'false' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: dashboard
          overwrite: true
          path: ${{ runner.temp }}/site
          retention-days: 7

  # In this workflow, because a push with the workflow's token starts no other.
  pages:
    name: Publish the dashboard
    needs: store
    # The environment github-pages takes deployments only from the default branch.
    if: >-
      !cancelled() && needs.store.outputs.pages == 'true'
      && (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: evalrun-pages # may drop one that waits: the next build holds its run too
    permissions:
      contents: read
      pages: write # for the deployment
      id-token: write # Pages checks where the deployment comes from
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # the dashboard tells the default branch's commits from others
          persist-credentials: true # for the pull, in a private repository
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install evalrun
        run: uv tool install "$EVALRUN_SOURCE"
      - name: Pull the results
        run: evalrun results pull
      - name: Build the dashboard
        run: evalrun site build --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          name: github-pages-${{ github.run_attempt }} # a re-run keeps the earlier artifacts, and two of one name fail
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@368f82528645a54fb793d4d04e342629a3f51346 # v5.0.1
        with:
          artifact_name: github-pages-${{ github.run_attempt }}
