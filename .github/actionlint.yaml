paths:
  .github/workflows/*.yml:
    ignore:
      # GitHub documents `concurrency.queue` and its own parser accepts it; actionlint 1.7.12 predates it.
      - unexpected key "queue" for "concurrency" section
