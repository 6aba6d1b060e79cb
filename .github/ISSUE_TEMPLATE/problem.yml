name: Something does not work
description: Set-up, a command or a cell fails. 한국어로 쓰셔도 됩니다.
body:
  - type: textarea
    id: what
    attributes:
      label: What did you do, and what happened?
      description: Name the command, or the lesson and cell, and paste the whole error. Take out any key.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: Output of `python start.py doctor`
      description: It never prints a key. If set-up itself fails, paste that output and `python --version`.
      render: text
    validations:
      required: true
