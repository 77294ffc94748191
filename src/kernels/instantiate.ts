import type { Heap } from './heap.ts';

const modules = new Map<string, WebAssembly.Module>();

/** Binds a compiled kernel module (base64, from `compiled/`) to a heap. */
export function instantiate<Exports>(wasm: string, heap: Heap): Exports {
  let module = modules.get(wasm);
  if (!module) {
    module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (character) => character.charCodeAt(0)));
    modules.set(wasm, module);
  }
  return new WebAssembly.Instance(module, { env: { memory: heap.memory } }).exports as Exports;
}
