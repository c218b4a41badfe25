name: Review allowlist

# `pull_request` with read-only rights and no secret, so that it is safe for forks.
on:
  pull_request:
    paths: [allowlist/**]

permissions: {}

concurrency:
  group: review-allowlist-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    name: Show the effect on prices
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      # This is the pull request merged into its base, so the first parent is the base.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - run: npm run prices:review -- --base HEAD^1
