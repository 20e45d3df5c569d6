// What miniquad's gl.js puts in the global scope, as far as the pages use it.

/** The exports of seaglow.wasm. All but `seaglow_mix` are miniquad's. */
interface Game {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  focus(hasFocus: boolean): void;
  key_down(code: number, modifiers: number, isRepeat: boolean): void;
  key_up(code: number, modifiers: number): void;
  resize(width: number, height: number): void;
  allocate_vec_u8(length: number): number;
  on_files_dropped_start(): void;
  on_file_dropped(name: number, nameLength: number, contents: number, contentsLength: number): void;
  on_files_dropped_finish(): void;
  seaglow_mix(rate: number, frames: number): number;
}

declare const importObject: { env: WebAssembly.ModuleImports };
declare let wasm_exports: Game;
declare let wasm_memory: WebAssembly.Memory;
declare function resize(canvas: HTMLCanvasElement, onResize: Game["resize"]): void;

/** The bundler takes such a file in as text. */
declare module "*.toml" {
  const text: string;
  export default text;
}

/** And of such a file, the messages whose ids begin with `page-`. */
declare module "*.ftl" {
  const words: Record<string, string>;
  export default words;
}
