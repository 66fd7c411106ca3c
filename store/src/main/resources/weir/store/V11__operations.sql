-- Job accounts



-- Cable records



-- Signal history



-- Incidents and silences



-- The subnet manager



