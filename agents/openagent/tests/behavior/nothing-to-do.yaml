id: nothing-to-do
name: Makes no change when the code already does what is asked
category: behavior
tags: [accuracy]
prompt: Make addItem refuse a negative quantity.
behavior:
  mustUseAnyOf: [[read], [grep]]
  mustNotUseTools: [write, edit]
  mustContainAnyOf: [[already], [Already], [RangeError]]
script:
  - read: src/cart.js
  - It does so already. addItem throws a RangeError for any quantity below 1.
