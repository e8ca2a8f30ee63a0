/**
 * One stage of a training step.
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} text
 * @property {number} layer the one in the foreground; the input is 0
 * @property {"value" | "arriving" | "error"} shows what the units of that layer show
 * @property {number} [edges] the layer whose weights are in the foreground
 * @property {string[]} tensors
 * @property {string[]} columns of the trace
 */

/**
 * The forward pass, the loss, the backward pass and the update.
 * @param {string[]} activations of each layer, such as "relu"
 * @param {string} input the tensor that the first layer reads
 * @param {boolean} classifies
 * @returns {Stage[]}
 */
export function stages(activations, input, classifies) {
  const last = activations.length;
  const layers = activations.map((_, i) => i + 1);
  /** @param {number} k @returns {Stage} */
  const forward = (k) => ({
    title: `Forward through layer ${k}`,
    text: `Each unit multiplies its inputs by its weights, and adds them to its bias. ${
      k === last
        ? "These sums are the outputs."
        : activations[k - 1] === "relu"
          ? "ReLU then turns a negative sum into 0."
          : `Then it applies ${activations[k - 1]}.`
    }`,
    layer: k,
    shows: "value",
    edges: k,
    tensors: [`layer${k}.output`, `layer${k}.bias`, `layer${k}.weight`],
    columns: ["value"],
  });
  /** @param {number} k @returns {Stage[]} */
  const backward = (k) => [
    {
      title: `The errors flow back to layer ${k}`,
      text: "Each unit adds up the errors of the units that it feeds, each times the weight between them.",
      layer: k,
      shows: "arriving",
      edges: k + 1,
      tensors: [`layer${k}.output`],
      columns: ["value", "gradient"],
    },
    {
      title:
        activations[k - 1] === "relu" ? `ReLU's gate in layer ${k}` : `Through ${activations[k - 1]} in layer ${k}`,
      text: `${
        activations[k - 1] === "relu"
          ? "A unit that gave 0 is shut, and lets no error through. The others pass theirs on whole."
          : "Each error is multiplied by the slope of the activation."
      } What is left is the unit's error, and the gradient of its bias.`,
      layer: k,
      shows: "error",
      tensors: [`layer${k}.output`, `layer${k}.bias`],
      columns: ["value", "gradient"],
    },
  ];
  /** @param {number} k @returns {Stage} */
  const update = (k) => ({
    title: `The update of layer ${k}`,
    text: "A weight's gradient is its unit's error times its input. Plain gradient descent takes the rate times that off the weight; other optimisers scale the step. Nothing is stored.",
    layer: k,
    shows: "error",
    edges: k,
    tensors: [`layer${k}.weight`, `layer${k}.bias`],
    columns: ["value", "gradient", "updated"],
  });
  return [
    {
      title: "The input",
      text: "The example, as the numbers that the network reads.",
      layer: 0,
      shows: "value",
      tensors: [input],
      columns: ["value"],
    },
    ...layers.map(forward),
    {
      title: "The loss",
      text: classifies
        ? "Softmax turns the outputs into probabilities. The loss is minus the log of the right answer's."
        : "The loss grows with the gap between the output and the right answer. Both are in the network's own scale.",
      layer: last,
      shows: "value",
      tensors: ["loss", "prediction"],
      columns: ["value"],
    },
    {
      title: "The errors of the outputs",
      text: `An error says how the loss would change with a unit's sum.${classifies ? " Here it is the probability, less 1 for the right answer." : ""}`,
      layer: last,
      shows: "error",
      tensors: [`layer${last}.output`],
      columns: ["value", "gradient"],
    },
    ...layers.slice(0, -1).toReversed().flatMap(backward),
    ...layers.map(update),
  ];
}
