# What a script found. {0}, {1} and {2} are its occasion, language and theme, and its figures start at {3}.
finding.grid.empty: There is no live card in this scope.
finding.grid.filled: "{3} live {3|card fills|cards fill} {4} of {5} pairs of occasion and language."
finding.grid.fullest: "The fullest is {0} in {1}, with {3}."
finding.decay.too_few: "A curve needs signals at two ages, each from {3} cards with a created_at date, and this scope has too few."
finding.decay.rate: "The share rate goes from {3}% in week {4} of a card's life to {5}% in week {6}."
finding.decay.shares: "Daily shares per card go from {3} in week {4} of a card's life to {5} in week {6}."
finding.decay.halved: "That has halved by week {3}."
finding.decay.not_halved: That does not halve in the weeks measured.
finding.lift.too_few: "No theme has {3} cards with impressions beside other themes of the same occasion and language, so none can be compared."
finding.lift.more: "Cards on {2} are shared more, at {3} times the others' rate (95% interval {4} to {5}, {6} cards)."
finding.lift.less: "Cards on {2} are shared less, at {3} times the others' rate (95% interval {4} to {5}, {6} cards)."
finding.lift.unclear: "No theme is clearly shared more or less than the others. The highest is {2}, at {3} times the others' rate (95% interval {4} to {5}, {6} cards)."
