-- Several figures in one statement.
SELECT $figures
