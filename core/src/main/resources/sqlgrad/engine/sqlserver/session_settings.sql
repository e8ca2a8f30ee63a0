-- A routine or a view keeps these two as they were when it was created.
SET QUOTED_IDENTIFIER ON;
SET ANSI_NULLS ON;
${settings}
