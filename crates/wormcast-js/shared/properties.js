// Makes assignments reach the module: `flight.drag = 0.1`, and `body.velocity[0] = 5`.
import { Body, Controller, Flight, Shell, Walker } from "./core.js";

const SHOWN_BY_NODE = Symbol.for("nodejs.util.inspect.custom");

/** @typedef {{ get(this: any): any, set(this: any, value: any): void }} Accessor */

/**
 * Defines a property. If it is a point, setting one of its numbers sets that of the property.
 * @param {object} prototype
 * @param {string} key
 * @param {Accessor} accessor
 */
function define(prototype, key, { get, set }) {
  Object.defineProperty(prototype, key, {
    configurable: true,
    set,
    get() {
      const value = get.call(this);
      if (!Array.isArray(value)) return value;
      // A proxy would be shorter, but could not be posted to a worker.
      value.forEach((number, axis) =>
        Object.defineProperty(value, axis, {
          get: () => number,
          set: (changed) => {
            set.call(this, Object.assign(get.call(this), { [axis]: changed }));
            number = changed;
          },
        }),
      );
      return Object.defineProperty(value, SHOWN_BY_NODE, { value: () => [...value] });
    },
  });
}

/**
 * Makes each option a property of this object's class.
 * @param {{ options(): object }} settings
 */
export function addOptions(settings) {
  for (const key of Object.keys(settings.options())) {
    define(Object.getPrototypeOf(settings), key, {
      get() {
        return this.options()[key];
      },
      set(value) {
        this.set({ [key]: value });
      },
    });
  }
}

/**
 * @param {object} prototype
 * @param {string} key of a point that it already has
 */
export function linkPoint(prototype, key) {
  define(prototype, key, /** @type {Accessor} */ (Object.getOwnPropertyDescriptor(prototype, key)));
}

/** Those of both entries. Call it when the module is ready. */
export function addProperties() {
  addOptions(new Walker());
  addOptions(new Flight());
  addOptions(new Controller(new Walker()));
  for (const { prototype } of [Body, Shell]) {
    linkPoint(prototype, "position");
    linkPoint(prototype, "velocity");
  }
}
