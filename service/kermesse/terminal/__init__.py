"""The screens of `kermesse play`, around the dialogues of `jeux`."""
