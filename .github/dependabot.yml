version: 2
updates:
  # The two packages whose data ages: next year's holidays, and the second opinion on prices.
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
    allow:
      - dependency-name: chinese-days
      - dependency-name: "@pydantic/genai-prices"
