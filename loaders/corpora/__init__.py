"""The layouts of research corpora such as Cora, and the files of the demo."""
