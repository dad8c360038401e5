import create from "driftlens:bindings";

/** `evaluate`, from the compiled engine. */
export function evaluator(module: WebAssembly.Module): (scenario: unknown) => unknown {
  const start = () => {
    const bindings = create();
    bindings.initSync({ module });
    return bindings;
  };
  let engine = start();
  return (scenario) => {
    try {
      return engine.evaluate(scenario);
    } catch (error) {
      // The engine refuses a scenario with a TypeError. Anything else cut it off midway, and left it unusable.
      if (!(error instanceof TypeError)) engine = start();
      throw error;
    }
  };
}
