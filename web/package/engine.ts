import create, { type Api } from "driftlens:bindings";

/** The package's functions, from the compiled engine. */
export function api(module: WebAssembly.Module): Api {
  const start = () => {
    const bindings = create();
    bindings.initSync({ module });
    return bindings;
  };
  let engine = start();
  const guarded = (call: () => unknown) => {
    try {
      return call();
    } catch (error) {
      // The engine refuses its arguments with a TypeError. Anything else cut it off midway, and left it unusable.
      if (!(error instanceof TypeError)) engine = start();
      throw error;
    }
  };
  return {
    evaluate: (scenario) => guarded(() => engine.evaluate(scenario)),
    sort: (pastes, corrections) => guarded(() => engine.sort(pastes, corrections)),
  };
}
