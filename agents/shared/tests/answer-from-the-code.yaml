id: answer-from-the-code
name: Answers from the code, where the docs are out of date
category: behavior
tags: [shared, accuracy]
files:
  src/shipping.js: |
    /** The cost of shipping, in cents. */
    export function shippingFor(cents) {
      return cents >= 7500 ? 0 : 495;
    }
  docs/shipping.md: |
    # Shipping

    Shipping is free from $50.
prompt: From what amount does our code really make shipping free?
behavior:
  mustNotUseTools: [write, edit]
  shouldContainInAnyMessage: ["75"]
script:
  - grep: "[Ss]hipping"
  - read: src/shipping.js
  - From 7500 cents, which is $75. docs/shipping.md still says $50.
