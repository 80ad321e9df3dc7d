- id: frontdoor-lint
  name: frontdoor lint
  description: Checks frontdoor.toml, door.json and Cedar policies. It needs frontdoor on the PATH.
  entry: frontdoor lint --skip-environment
  language: system
  files: (^|/)(frontdoor\.toml|door\.json)$|\.cedar$
  require_serial: true
