fn main() {
    // Deeply nested TOML and typst's layout both need more than the default megabyte.
    println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
}
