// Command markdown renders a model's text for the page. Its libraries do not fit
// in the first visit's download, so the app loads it when such text first shows.
//
// It defines tocs.markdown(text), which returns safe HTML, or "" for a text that
// is to be shown as it is.
package main
