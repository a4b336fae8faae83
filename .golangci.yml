version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        pure-engine:
          list-mode: lax
          files: ["**/engine/**", "!$test"]
          deny:
            - { pkg: os, desc: the engine takes values and returns values }
            - { pkg: net, desc: the engine is given its transport }
            - { pkg: syscall, desc: the engine runs natively and in the browser }
            - { pkg: tocs/worker, desc: the shells import the engine }
        small-page:
          list-mode: lax
          files: ["**/wasm/**", "**/engine/**", "!**/wasm/markdown/**", "!$test"]
          deny:
            - { pkg: net/http, desc: it adds 1.3 MB to the download }
            - { pkg: regexp, desc: it adds 100 kB to the download }
            - { pkg: text/template, desc: it adds 370 kB to the download }
            - { pkg: html/template, desc: it adds over 370 kB to the download }
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - tocs
  exclusions:
    paths:
      - node_modules

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
