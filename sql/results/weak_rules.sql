-- How many rules do no better than chance.
SELECT count(*) AS n FROM $rules WHERE lift <= 1
