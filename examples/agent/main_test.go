package main

func Example() {
	main()
	// Output: edge F1 0.561
}
