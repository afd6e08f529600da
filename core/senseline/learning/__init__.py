"""From vectors and some labels to senses: features, the classifier, and what to label next."""
