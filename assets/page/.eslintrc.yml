root: true
extends: eslint:recommended
env: { browser: true, es6: true }
parserOptions: { ecmaVersion: 2018 }
rules:
  # The scripts share one scope, whose names tsc checks.
  no-undef: off
  no-unused-vars: [error, { vars: local }]
  eqeqeq: error
  max-len: [error, 130]
  no-var: error
  prefer-const: error
  semi: error
