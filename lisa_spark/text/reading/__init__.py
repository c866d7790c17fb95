"""From characters to tokens: cleaning, words, phrases, and what each form stands for."""
