site_name: Platform handbook
site_url: !ENV SITE_URL
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
extra_javascript:
  - !ENV EMBED_SCRIPT
markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.tabbed:
      alternate_style: true
  - pymdownx.superfences:
      custom_fences:
        - name: driftlens
          class: driftlens
          format: !!python/name:pymdownx.superfences.fence_code_format
nav: [index.md, options.md, ten.md]
