name: A lesson or check is wrong or unclear
description: A mistake, a gap, or a check that misjudges your answer. 한국어로 쓰셔도 됩니다.
body:
  - type: input
    id: where
    attributes:
      label: Lesson and section, or exercise
      placeholder: Exercise 03.2
    validations:
      required: true
  - type: textarea
    id: what
    attributes:
      label: What is wrong, or where did you get lost?
      description: For a check, paste your answer and what the check said.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: Output of `python start.py doctor`
      description: Needed if an output differs from what the lesson says. It never prints a key.
      render: text
