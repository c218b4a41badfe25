# yaml-language-server: $schema=schemas/aliases.json
