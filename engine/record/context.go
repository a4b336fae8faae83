package record

// defaultContext is the reader's default context, in characters.
const defaultContext = 8_000
