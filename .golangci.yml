version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Messages are sentences for analysts: the reason, then the fix.
      - {linters: [staticcheck], text: ST1005}
      - {linters: [revive], text: error-strings}
formatters:
  enable: [gofmt]
