editor_sources += files(
  'field-choice.c',
  'field-cure.c',
  'field-expression.c',
  'field-lines.c',
  'field-text.c',
  'field.c',
  'form.c',
  'offers.c',
)
