# conda env create -f environment.yml, from the folder that holds this file.
# pyproject.toml is the list that counts; tests/project/test_packaging.py keeps this one equal to it.
name: rocviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11 # Binder ignores a range such as >=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.12
  - ipywidgets>=8.1.2
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - numpy>=1.26
  - openpyxl>=3.1
  - pandas>=2.2.3
  - pillow>=10.1
  - scikit-learn>=1.6
  - traitlets>=5.14.1
  - pip
  - pip:
      - .
