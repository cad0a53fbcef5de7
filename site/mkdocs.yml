# The dashboard's title and colours. Build it with `evalrun site build`; docs/dashboard.md lists what is read here.
site_name: Agent evaluations
theme:
  name: material
  icon:
    logo: material/check-decagram
