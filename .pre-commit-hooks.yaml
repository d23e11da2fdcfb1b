- id: chronos-validate
  name: chronos validate
  description: Find the mistakes in Chronos packs.
  entry: chronos validate
  language: python
  # A pack is checked whole, and a deleted file can break it too. So the hook takes no file names, which would also
  # bring it other plugins' YAML. It finds the packs in the repository, or in the folders given as "args".
  pass_filenames: false
  always_run: true
- id: chronos-fix
  name: chronos validate --fix
  description: Apply the safe fixes to Chronos packs, and report the mistakes that are left.
  entry: chronos validate --fix
  language: python
  pass_filenames: false
  always_run: true
