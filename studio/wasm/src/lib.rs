//! The compiler as WebAssembly, for the Studio's workers.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Compiler(eemc::Studio);

#[wasm_bindgen]
impl Compiler {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Compiler {
        console_error_panic_hook::set_once();
        Compiler::default()
    }

    /// Takes a `Request` and returns an `Answer`, both as JSON.
    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }
}
