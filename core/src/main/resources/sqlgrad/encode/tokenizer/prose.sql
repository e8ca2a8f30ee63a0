'[${letter}\d]+(?:[''${closing}][${letter}]+)*|[^${space}]'
