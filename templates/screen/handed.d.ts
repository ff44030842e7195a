// The arguments of the function in which the compiler puts these modules.
declare const HANDED_BOOK: import("./data.js").Book;
declare const HANDED_STYLES: string;
