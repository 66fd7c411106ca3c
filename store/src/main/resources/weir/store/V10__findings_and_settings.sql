-- Settings of a fabric


-- Findings


-- Incidents


-- Uploads and simulations


-- Sessions

