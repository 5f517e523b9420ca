project('stats', 'cpp', default_options: ['cpp_std=c++17'])

annotations = dependency('metamorph-annotations')
sources = files('stats.cpp', 'widen.cpp')
library('stats', sources, dependencies: annotations)

metamorph = dependency('metamorph')
units = custom_target('stats_units',
  input: sources,
  output: ['stats.cpp.unit.mt.cpp', 'widen.cpp.unit.mt.cpp'],
  depfile: 'stats_units.d',
  command: [metamorph.get_variable('tool'), 'generate', '@INPUT@', '-o', '@OUTDIR@',
            '--depfile', '@DEPFILE@'])  # Your definitions and include folders follow '--'.
test('stats', executable('stats_metamorphic', units, dependencies: metamorph), protocol: 'gtest')
